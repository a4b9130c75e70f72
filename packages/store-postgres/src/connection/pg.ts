// The part of `pg` that the store uses.

/** A `Pool` from `pg`. */
export interface PgPool {
  readonly ending?: boolean
  readonly totalCount: number
  readonly idleCount: number
  readonly waitingCount: number
  readonly options: {
    readonly password?: unknown
    readonly max?: number | undefined
    readonly connectionTimeoutMillis?: number | undefined
  }
  connect(callback: (error: Error | undefined, client: PgClient | undefined) => void): void
  on(event: 'connect', listener: (client: PgClient) => void): unknown
  on(event: 'error' | 'release', listener: () => void): unknown
  off(event: 'release', listener: () => void): unknown
  emit(event: 'connect', client: PgClient): unknown
  end(): Promise<void>
}

export interface PgClient {
  /** A text of several statements gives a result for each. */
  query(query: PgQuery, callback: (error: Error | null, result: PgResult | PgResult[]) => void): void
  release(destroy?: boolean): void
  on(event: 'error' | 'drain', listener: (error: Error) => void): unknown
  off(event: 'error' | 'drain', listener: (error: Error) => void): unknown
  on(event: 'notice', listener: (notice: unknown) => void): unknown
  off(event: 'notice', listener: (notice: unknown) => void): unknown
  /** Declared in `pg`'s types, though undocumented. Clients of `pg.native` have none. */
  readonly connection?: PgConnection
}

interface PgResult {
  readonly rows?: unknown[]
}

interface PgConnection {
  readonly stream: { destroy(): unknown }
  /** The status is `I` outside a transaction. */
  prependListener(event: 'readyForQuery', listener: (message: { status: string }) => void): unknown
  off(event: 'readyForQuery', listener: (message: { status: string }) => void): unknown
  prependListener(event: 'errorMessage', listener: (error: unknown) => void): unknown
  off(event: 'errorMessage', listener: (error: unknown) => void): unknown
}

export interface PgQuery {
  readonly text: string
  readonly values?: unknown[]
  readonly rowMode?: 'array'
  readonly types?: { getTypeParser(): (value: unknown) => unknown }
}

/** `client.end()` waits for the server to close an idle connection, and `pg` has no method that does not wait. */
export function destroySocket(client: Pick<PgClient, 'connection'>): void {
  client.connection?.stream.destroy()
}

export function discard(client: PgClient): void {
  client.release(true)
  destroySocket(client)
}

/** Without a listener, an `error` event ends the process. Whichever query is affected reports the error too. */
export function ignoreError(): void {}

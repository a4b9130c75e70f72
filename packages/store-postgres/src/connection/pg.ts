// The slice of `pg` that the store uses.

/** A `Pool` from `pg`. */
export interface PgPool {
  readonly options: { readonly password?: unknown; readonly connectionTimeoutMillis?: number | undefined }
  connect(callback: (error: Error | undefined, client: PgClient | undefined) => void): void
  on(event: 'connect', listener: (client: PgClient) => void): unknown
  on(event: 'error', listener: () => void): unknown
  emit(event: 'connect', client: PgClient): unknown
  end(): Promise<void>
}

export interface PgClient {
  query(query: PgQuery, callback: (error: Error | null, result: { rows?: unknown[] }) => void): void
  release(destroy?: boolean): void
  on(event: 'error', listener: () => void): unknown
  off(event: 'error', listener: () => void): unknown
  readonly connection?: { readonly stream: { destroy(): unknown } }
}

export interface PgQuery {
  readonly text: string
  readonly values?: unknown[]
  readonly rowMode?: 'array'
  readonly types?: { getTypeParser(): (value: unknown) => unknown }
}

/** `pg` ends an idle connection by waiting for the server to close it, which a silent server never does. */
export function destroySocket(client: Pick<PgClient, 'connection'>): void {
  client.connection?.stream.destroy()
}

/** Without a listener, an `error` event ends the process. Whichever query is affected reports the error too. */
export function ignoreError(): void {}

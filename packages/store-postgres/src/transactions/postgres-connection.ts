/** What `query` takes in place of a text. */
export interface PostgresQuery {
  text: string
  values?: unknown[]
  /** Makes it a prepared statement. */
  name?: string
}

export interface PostgresResult<Row> {
  rows: Row[]
  /** How many rows the statement returned or changed. */
  rowCount: number | null
}

/**
 * What a subscription's `transaction` and `reset` get: the part of a `pg` client that is safe inside the store's
 * transaction. `query` takes all that `pg`'s does. For those types, annotate the parameter as a `pg.PoolClient`.
 */
export interface PostgresConnection {
  query<Row extends object = Record<string, unknown>>(
    query: string | PostgresQuery,
    values?: unknown[],
  ): Promise<PostgresResult<Row>>
  escapeIdentifier(name: string): string
  escapeLiteral(text: string): string
}

// oxlint-disable-next-line typescript/ban-ts-comment -- the kernel is an optional peer, so the error may not occur
/** @ts-ignore Without the kernel installed, there is nothing to add to. */
declare module '@wow/kernel' {
  interface StoreConnections {
    postgres: PostgresConnection
  }
}

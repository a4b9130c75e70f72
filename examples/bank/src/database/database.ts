import type { Store } from '@wow/kernel'

export interface Balance {
  readonly id: string
  readonly balance: number
}

/** In the order of the ids' bytes. `after` is empty for the first page. */
export type ListBalances = (page: { after: string; limit: number }) => Promise<Balance[]>

/** Wow's store, and the table of balances in the same database. */
export interface Database<Connection = never> {
  readonly store: Store
  /** These two run in a transaction of the store's, on its connection. */
  addToBalances(connection: Connection, changes: ReadonlyMap<string, number>): unknown
  clearBalances(connection: Connection): unknown
  readonly listBalances: ListBalances
}

/** Opens the store first, which makes the file or the schema, and says what is wrong with a database that is unfit. */
export async function prepare({ log }: Store, createTable: () => unknown): Promise<void> {
  await log.open()
  try {
    await createTable()
  } finally {
    await log.close()
  }
}

import { defineSubscription, type HandlerContext } from '@wow/kernel'
import type { PostgresConnection } from '@wow/store-postgres'
import type pg from 'pg'
import { expectTypeOf, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'

const base = { name: 'model', aggregate: testAccount().aggregate, from: 'start' } as const

// This program imports the SQLite store too, so an unannotated callback gets either store's connection.
test('a callback without an annotation gets a typed query', () => {
  defineSubscription({
    ...base,
    handle: (_events, { transaction }) =>
      transaction(async (connection) => {
        if (!('query' in connection)) return
        expectTypeOf(connection).toEqualTypeOf<PostgresConnection>()
        const { rows, rowCount } = await connection.query<{ n: number }>('SELECT $1::int AS n', [1])
        expectTypeOf(rows).toEqualTypeOf<{ n: number }[]>()
        expectTypeOf(rowCount).toEqualTypeOf<number | null>()
        // @ts-expect-error The store releases the client.
        connection.release()
      }),
  })
})

test("a callback may be annotated with pg's types, and with no unrelated one", () => {
  expectTypeOf<pg.PoolClient>().toExtend<PostgresConnection>()
  const handle = (_events: unknown, { transaction }: HandlerContext) => {
    transaction((client: PostgresConnection) => client.query('SELECT'))
    transaction((client: pg.PoolClient) => client.query('SELECT'))
    transaction((client: pg.ClientBase) => client.query('SELECT'))
    // @ts-expect-error No store gives a string.
    transaction((db: string) => db)
  }
  defineSubscription({ ...base, handle, reset: (client: PostgresConnection) => client.query('SELECT') })
  defineSubscription({ ...base, handle, reset: (client: pg.PoolClient) => client.query('SELECT') })
  defineSubscription({ ...base, handle, reset: (client: pg.ClientBase) => client.query('SELECT') })
  // @ts-expect-error No store gives a string.
  defineSubscription({ ...base, handle, reset: (db: string) => db })
})

// Checked by the `typecheck` task, and never run.
import type { DatabaseSync } from 'node:sqlite'
import { defineSubscription, type SomeAggregate } from '@wow/kernel'
import { expectTypeOf } from 'vitest'
import '../src/index.ts'

declare const aggregate: SomeAggregate
const shared = { name: 'totals', aggregate, from: 'start', handle() {} } as const

defineSubscription({
  ...shared,
  handle(_events, { transaction }) {
    transaction((database) => expectTypeOf(database).toEqualTypeOf<DatabaseSync>())
    transaction((database: DatabaseSync) => database.exec(''))
    // @ts-expect-error A string is no connection.
    transaction((database: string) => database.length)
  },
})

defineSubscription({ ...shared, reset: (database) => expectTypeOf(database).toEqualTypeOf<DatabaseSync>() })
defineSubscription({ ...shared, reset: (database: DatabaseSync) => database.exec('') })
// @ts-expect-error A string is no connection.
defineSubscription({ ...shared, reset: (database: string) => database.length })

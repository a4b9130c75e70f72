// These are checked by the compiler: `pnpm check:types`.
import type { DatabaseSync } from 'node:sqlite'
import type { HandlerContext, SubscriptionOptions } from '@wow/kernel'
import { expectTypeOf, test } from 'vitest'
import type {} from './index.ts'

test('the callback of transaction gets a DatabaseSync', () => {
  const handle = ({ transaction }: HandlerContext) => {
    transaction((database) => expectTypeOf(database).toEqualTypeOf<DatabaseSync>())
    transaction((database: DatabaseSync) => database.exec(''))
    // @ts-expect-error A string is no connection.
    transaction((database: string) => database.length)
  }
  expectTypeOf(handle).toBeFunction()
})

test('reset gets a DatabaseSync', () => {
  const options: Pick<SubscriptionOptions, 'reset'>[] = [
    { reset: (database) => expectTypeOf(database).toEqualTypeOf<DatabaseSync>() },
    { reset: (database: DatabaseSync) => database.exec('') },
    // @ts-expect-error A string is no connection.
    { reset: (database: string) => database.length },
  ]
  expectTypeOf(options).toBeArray()
})

import { postgresAvailability } from '@wow/rig'
import { describe, expect, test } from 'vitest'
import { runSmall } from './testing/run-small.ts'

describe.skipIf(postgresAvailability().skip)('the timers suite', { timeout: 180_000 }, () => {
  test.for([
    [
      'Due at once',
      /pg-boss \| 800 jobs at .*\n.*graphile-worker \| 800 jobs at .*\n.*BullMQ .*\n.*PostgreSQL \| 800 jobs .* at least 2.5×.*\n.*uncached .*\| 800 jobs .*\n.*SQLite \| 800 jobs /,
    ],
    ['Lateness, pg-boss polling each 10', /\| 60 jobs .* p99 [\d.,]+ ms to the commit/],
    ['Lateness, Wow', /PostgreSQL \| 60 jobs .*, 0 early.*\n.*SQLite \| 60 jobs .*, 0 early/],
    ['set or cancel', /one node \| [\d.,]+ against .*×.*\n.*two nodes \| [\d.,]+ against .*×/],
    ['pending', /\| 20,000 timers: start-up [\d.,]+ against .* idle queries .* heap [\d.,]+ against/],
    ['Callers', /\| 0 BUSY of [1-9].* while 4,000 timers took/],
  ] as const)('measures and verifies "%s"', async ([only, rows]) => {
    expect(await runSmall('timers', only)).toMatch(rows)
  })
})

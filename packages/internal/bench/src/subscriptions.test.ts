import { postgresAvailability } from '@wow/rig'
import { describe, expect, test } from 'vitest'
import { runSmall } from './testing/run-small.ts'

describe.skipIf(postgresAvailability().skip)('the subscriptions suite', { timeout: 180_000 }, () => {
  test.for([
    [
      'two nodes, a handler with a transaction, in order',
      /on the sender .*×.*\n.*on the owner .*×.*\n.*Peak load.* rows behind/,
    ],
    ['two nodes, a plain handler, unordered', /A waited command.* ms: .*×.*\n.*Peak load.* rows behind/],
    ['Wow at', /\| 800 jobs at [\d.,]+ a second/],
    ['start of its reaction', /\| [\d.,]+ ms with the commit/],
    ['calls of 100 ms', /\| [\d.,]+ \/ [\d.,]+ \/ [\d.,]+ a second/],
    ['idle nodes', /\| [\d.,]+ a second/],
    ['4 KB', /\| 200 events in [\d.,]+ s/],
    ['20 ms away', /\| [\d.,]+ ms against [\d.,]+ ms/],
    ['The pause', /node stops \| [\d.,]+ ms.*\n.*is killed \| [\d.,]+ ms/],
  ] as const)('measures and verifies "%s"', async ([only, rows]) => {
    expect(await runSmall('subscriptions', only)).toMatch(rows)
  })

  test('says that BullMQ is skipped where Redis is missing', async () => {
    expect(await runSmall('subscriptions', 'BullMQ', { PATH: '' })).toContain(
      'BullMQ | skipped: redis-server was not found',
    )
  })
})

import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { postgresAvailability } from '@wow/rig'
import { describe, expect, test } from 'vitest'
import { hasRedis } from './harness/redis.ts'

async function bench(only: string) {
  const args = [`${import.meta.dirname}/main.ts`, 'subscriptions', '--only', only, '--rounds', '1', '--turn-ms', '20']
  return (await promisify(execFile)(process.execPath, args)).stdout
}

describe.skipIf(postgresAvailability().skip)('the subscriptions suite', { timeout: 180_000 }, () => {
  test.for([
    [
      'two nodes, a handler with a transaction, in order',
      /on the sender .*×.*\n.*on the owner .*×.*\n.*Peak load.* rows behind/,
    ],
    ['two nodes, a plain handler, unordered', /A waited command.* ms: .*×.*\n.*Peak load.* rows behind/],
    ['start of its reaction', /\| [\d.,]+ ms with the commit/],
    ['calls of 100 ms', /\| [\d.,]+ \/ [\d.,]+ \/ [\d.,]+ a second/],
    ['idle nodes', /\| [\d.,]+ a second/],
    ['4 KB', /\| 200 events in [\d.,]+ s/],
    ['20 ms away', /\| [\d.,]+ ms against [\d.,]+ ms/],
    ['The pause', /node stops \| [\d.,]+ ms.*\n.*is killed \| [\d.,]+ ms/],
  ] as const)('measures and verifies "%s"', async ([only, rows]) => {
    expect(await bench(only)).toMatch(rows)
  })

  test('drains a backlog with every queue that can run, and compares Wow with the best', async () => {
    const stdout = await bench('draining')
    const queues = ['pg-boss', 'graphile-worker', ...(hasRedis() ? ['BullMQ'] : [])]
    for (const queue of queues) expect(stdout).toMatch(new RegExp(`${queue} \\| 800 jobs at [\\d.,]+ a second`))
    expect(stdout.includes('BullMQ | skipped: redis-server was not found')).toBe(!hasRedis())
    expect(stdout).toMatch(new RegExp(`Wow at .*× the best of ${queues.length} queues \\| at least 2×`))
  })
})

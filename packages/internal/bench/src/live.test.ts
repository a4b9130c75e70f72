import { postgresAvailability } from '@wow/rig'
import { describe, expect, test } from 'vitest'
import { runSmall } from './testing/run-small.ts'

describe.skipIf(postgresAvailability().skip)('the live suite', { timeout: 180_000 }, () => {
  test.for([
    ['on a client', /\| p50 -?[\d.,]+ ms, p99 .* with the write p50 [\d.,]+ ms/],
    ['server-sent events', /\| p50 -?[\d.,]+ ms/],
    ['LISTEN', /\| p50 -?[\d.,]+ ms/],
    ['Idle', /\| 200 add -?[\d.,]+ MB of heap, .* of the cluster's [\d.,]+ \| add under 100 MB/],
    ['watchers on another node', /\| [\d.,]+ against [\d.,]+ a second: .*, at most [\d.,]+ ms behind/],
    ['few watched', /\| 50 watched: the slowest of 1 writes after [\d.,]+ ms/],
    ['POST of 10 KB', /\| [\d.,]+ against [\d.,]+ a second: .* at least 0.9×/],
  ] as const)('measures and verifies "%s"', async ([only, row]) => {
    expect(await runSmall('live', only)).toMatch(row)
  })
})

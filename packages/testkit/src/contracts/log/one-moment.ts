/* oxlint-disable vitest/no-standalone-expect -- the checks call this helper inside their tests */
import { expect } from 'vitest'
import { range } from '../samples.ts'
import { rows, type LogClient } from './log-client.ts'

/**
 * Appends in turn to partition 0 of the contexts `bank` and `shop`, while `observe` gives pairs of their row counts.
 * At any one moment, the first has as many rows as the second, or one more.
 */
export async function expectOneMoment(
  writer: LogClient,
  observe: (round: number) => Promise<number[][]>,
): Promise<void> {
  const streams = [writer.stream('a'), writer.stream('a', { context: 'shop' })]
  for (const round of range(8)) {
    const write = async (): Promise<void> => {
      for (const next of rows(3, 3 * round + 1)) for (const stream of streams) await writer.append(stream, next)
    }
    const [, pairs] = await Promise.all([write(), observe(round)])
    for (const [bank, shop] of pairs) expect([0, 1], 'the lead of the first context').toContain(bank! - shop!)
  }
}

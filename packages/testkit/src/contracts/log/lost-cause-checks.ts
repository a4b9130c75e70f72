import { expect } from 'vitest'
import { appendOf, row, rows, type LogChecks } from './log-client.ts'

export const lostCauseChecks: LogChecks = {
  async 'an append is a conflict unless the log has each of its causes, alone or in a batch'({ log, client }) {
    const stream = client.stream('source', { context: 'shop', aggregate: 'order' })
    await client.append(stream, ...rows(3))
    const kept = { stream, position: 2, token: 2 }
    const lost = [
      { ...kept, token: 3 },
      { ...kept, position: 4, token: 4 },
      { ...kept, stream: { ...stream, id: 'other' } },
      { ...kept, stream: { ...stream, aggregate: 'other' } },
    ]
    const appends = (name: string) =>
      [[kept], ...lost.map((cause) => [kept, cause]), undefined].map((causes, index) => ({
        ...appendOf(client.stream(`${name}-${index}`), [row(1)]),
        causes,
      }))
    const expected = [expect.any(Number), ...lost.map(() => 'conflict'), expect.any(Number)]
    expect(await log.append(appends('together'))).toEqual(expected)
    const alone = []
    for (const append of appends('alone')) alone.push(...(await log.append([append])))
    expect(alone).toEqual(expected)
  },
}

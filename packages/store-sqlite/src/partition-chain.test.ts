import { expect, test } from 'vitest'
import { newPath, openStore } from './testing/files.ts'
import { append, moveTo, SERVICE, SUBSCRIPTION } from './testing/requests.ts'

const LAST_OFFSET = 70
/** On both sides of each anchor, and of the partition's ends. */
const OFFSETS = [0, 1, 30, 31, 32, 33, 63, 64, 65, 69, LAST_OFFSET]
const RANGES = OFFSETS.flatMap((after) => OFFSETS.filter((upTo) => upTo >= after).map((upTo) => [after, upTo] as const))

/** The rows of partitions 0 and 1 alternate. In each, a row's token and time equal its offset. */
async function twoPartitions() {
  const { log } = await openStore(newPath())
  const appends = Array.from({ length: 2 * LAST_OFFSET }, (_, index) => {
    const [partition, offset] = [index % 2, Math.floor(index / 2) + 1]
    const { stream, previousToken, rows } = append(`id-${partition}`, offset)
    return { stream: { ...stream, partition }, previousToken, rows: [{ ...rows[0]!, time: offset }] }
  })
  await log.append(appends)
  return log
}

test('a page has its rows and its rest wherever it lies between the anchors', async () => {
  const { feed } = await twoPartitions()
  for (const [afterOffset, upTo] of RANGES) {
    const maxRows = upTo - afterOffset
    const [page] = await feed.read(SERVICE, [{ context: 'bank', partition: 1, afterOffset, maxRows }], 1e9)
    const offsets = Array.from({ length: maxRows }, (_, index) => afterOffset + index + 1)
    expect(page!.rows).toMatchObject(offsets.map((offset) => ({ offset, token: offset, order: 2 * offset })))
    const rest = { order: 2 * (upTo + 1), time: upTo + 1, lastOffset: LAST_OFFSET }
    expect(page!.rest).toEqual(upTo < LAST_OFFSET ? rest : undefined)
  }
})

test('a commit sums exactly the tokens that it passes, wherever they lie between the anchors', async () => {
  const log = await twoPartitions()
  for (const [after, upTo] of RANGES) {
    await log.checkpoints.rewind(SUBSCRIPTION, { partitions: 1, stamp: 0 }, { run() {}, timeoutMs: 20_000 })
    for (const offset of [after, upTo])
      expect(await log.checkpoints.commit(SUBSCRIPTION, await moveTo(log, offset))).toBe('committed')
    const { checkpoints } = await log.checkpoints.read(SUBSCRIPTION, {})
    expect(checkpoints).toMatchObject([{ offset: upTo, nextTime: upTo < LAST_OFFSET ? upTo + 1 : null }])
  }
})

import type { AggregateKind, LogRow, PageLimits, ScannedRow, StreamName } from '@wow/kernel'
import { expect } from 'vitest'
import { CheckpointClient } from '../checkpoints/checkpoint-client.ts'
import { AWKWARD_TEXTS, IN_BYTE_ORDER, range } from '../samples.ts'
import { asEventRow, blanked, ROOMY, row, rows, tombstone, type LogChecks, type LogWith } from './log-client.ts'

const START = { id: '', position: 0 }
const LARGE_JSON = `["${'e'.repeat(1000)}"]`

function kindOf({ service, context, aggregate }: StreamName): AggregateKind {
  return { service, context, aggregate }
}

function scanned(id: string, given: readonly LogRow[]): ScannedRow[] {
  return given.map((each) => ({ ...asEventRow(each), id }))
}

/** Pages to the end of the stream's kind, and checks that each call keeps to its limits. */
async function scanAll(
  log: LogWith<'scanner'>,
  stream: StreamName,
  limits: PageLimits = ROOMY,
  start = START,
): Promise<ScannedRow[]> {
  const found: ScannedRow[] = []
  for (let more = true; more;) {
    const { id, position } = found.at(-1) ?? start
    const page = await log.scanner.scan(kindOf(stream), { id, position }, limits)
    const counted = page.rows.slice(0, -1).flatMap(({ events, snapshot }) => [events, snapshot?.state])
    expect(page.rows.length, 'rows in a page').toBeLessThanOrEqual(limits.maxRows)
    expect(counted.join('').length, 'bytes besides the last row').toBeLessThanOrEqual(limits.maxBytes)
    expect(page.rows.length > 0 || !page.more, 'a page without rows is the last').toBe(true)
    expect(page.rows[0], 'a page starts after the given row').not.toEqual(expect.objectContaining({ id, position }))
    found.push(...page.rows.map((each) => ({ ...asEventRow(each), id: each.id, snapshot: each.snapshot })))
    more = page.more
  }
  return found
}

export const scannerChecks: LogChecks<'scanner'> = {
  async 'the scanner lists each kind that has a row in the service, once'({ log, service, client }) {
    expect(await log.scanner.listKinds(service)).toEqual([])
    const [account, card, other] = [{}, { aggregate: 'card' }, { context: 'other' }].map((changes) =>
      client.stream('a', changes),
    )
    const foreign = client.stream('a', { service: `${service}-2`, aggregate: 'foreign' })
    for (const stream of [account!, client.stream('b'), card!, other!, foreign]) await client.append(stream, ...rows(2))
    await client.append(client.stream('a', { aggregate: 'only-conflict' }), row(2))
    const kinds = await log.scanner.listKinds(service)
    expect(kinds).toHaveLength(3)
    expect(kinds).toEqual(expect.arrayContaining([account!, card!, other!].map(kindOf)))
  },

  async 'a scan goes by the UTF-8 bytes of the ids and then by position, from after any row'({ log, client }) {
    await client.create(IN_BYTE_ORDER.toReversed())
    const long = client.stream('a', { partition: IN_BYTE_ORDER.toReversed().indexOf('a') })
    await client.append(long, ...rows(10, 2))
    const all = IN_BYTE_ORDER.flatMap((id) => scanned(id, rows(id === long.id ? 11 : 1)))
    expect(await scanAll(log, long)).toEqual(all)
    for (const [index, after] of all.entries())
      expect(await scanAll(log, long, ROOMY, after)).toEqual(all.slice(index + 1))
    const fromAbsentId = await scanAll(log, long, ROOMY, { id: '\uffff', position: 5 })
    expect(fromAbsentId).toEqual(all.slice(-2))
  },

  async 'the pages of a scan keep to their row limit, and add up to every row'({ log, client }) {
    await client.create(AWKWARD_TEXTS)
    const long = client.stream(AWKWARD_TEXTS[0]!)
    await client.append(long, ...rows(6, 2))
    const all = await scanAll(log, long)
    expect(all).toHaveLength(AWKWARD_TEXTS.length + 6)
    expect(new Set(all.map(({ id }) => id))).toEqual(new Set(AWKWARD_TEXTS))
    for (const maxRows of [1, 3, all.length]) expect(await scanAll(log, long, { ...ROOMY, maxRows })).toEqual(all)
  },

  async 'the scanner works on a log that is not open'({ log, service, client, stream }) {
    await client.append(stream, row(1))
    await log.close()
    try {
      await expect(log.scanner.listKinds(service)).resolves.toEqual([kindOf(stream)])
      await expect(scanAll(log, stream)).resolves.toEqual(scanned('a', [row(1)]))
    } finally {
      await log.open()
    }
  },

  async "events count towards a scan's bytes"({ log, client }) {
    for (const id of range(8)) await client.append(client.stream(`${id}`), row(1, { events: LARGE_JSON }))
    for (const maxBytes of [1, 2500])
      expect(await scanAll(log, client.stream(''), { ...ROOMY, maxBytes })).toHaveLength(8)
  },

  async 'a scan gives the rows of its own kind alone'({ log, client }) {
    expect(await scanAll(log, client.stream('a'))).toEqual([])
    const given = row(1, { token: 2 ** 52 - 1, version: 0, revision: 3 })
    const streams = [client.stream('a'), ...client.neighboursOf('a').filter(({ id }) => id === 'a')]
    for (const stream of streams) await client.append(stream, given)
    for (const stream of streams) expect(await scanAll(log, stream)).toEqual(scanned('a', [given]))
  },
}

export const scannedSnapshotChecks: LogChecks<'scanner' | 'snapshots'> = {
  async "a scan gives a snapshot with the row at the snapshot's position, and with no other"({ log, client }) {
    const [a, b] = [client.stream('a'), client.stream('b')]
    for (const stream of [a, b]) await client.append(stream, ...rows(3))
    await log.snapshots.save(a, { tag: 'tag', position: 2, version: 2, state: '{"of":"a"}' })
    await log.snapshots.save(b, { tag: 'tag', position: 4, version: 4, state: '{"of":"b"}' })
    const snapshots = (await scanAll(log, a)).map(({ snapshot }) => snapshot)
    expect(snapshots).toEqual([undefined, { tag: 'tag', state: '{"of":"a"}' }, ...Array(4).fill(undefined)])
  },

  async "snapshots count towards a scan's bytes"({ log, client }) {
    for (const stream of range(8).map((id) => client.stream(`${id}`))) {
      await client.append(stream, row(1))
      await log.snapshots.save(stream, { tag: 'tag', position: 1, version: 1, state: LARGE_JSON })
    }
    for (const maxBytes of [1, 2500])
      expect(await scanAll(log, client.stream(''), { ...ROOMY, maxBytes })).toHaveLength(8)
  },

  async 'a kind that has only a snapshot is not listed'({ log, service, client }) {
    await log.snapshots.save(client.stream('a'), { tag: 'tag', position: 1, version: 1, state: '{}' })
    expect(await log.scanner.listKinds(service)).toEqual([])
  },
}

export const scannedErasureChecks: LogChecks<'scanner' | 'erasure'> = {
  async 'the scanner sees blanked rows and tombstones'({ log, service, client }) {
    const [stream, card] = [client.stream('a'), client.stream('a', { aggregate: 'card' })]
    await client.erase(card)
    expect(await log.scanner.listKinds(service)).toEqual([kindOf(card)])
    const others = client.neighboursOf('a').filter(({ id, aggregate }) => id === 'a' && aggregate !== 'card')
    for (const each of [stream, ...others]) await client.append(each, row(1))
    await client.erase(stream)
    const erased = [blanked(row(1)), { ...tombstone(), position: 2, version: 1 }]
    expect(await scanAll(log, stream)).toEqual(scanned('a', erased))
    for (const other of others) expect(await scanAll(log, other)).toEqual(scanned('a', [row(1)]))
  },
}

export const scannedCheckpointChecks: LogChecks<'scanner' | 'checkpoints'> = {
  async 'a kind that has only a subscription is not listed'({ log, service }) {
    await new CheckpointClient(log, service).register()
    expect(await log.scanner.listKinds(service)).toEqual([])
  },
}

// From stored rows to a state.
import { quote } from '@wow/cluster-core/toolkit'
import { Obstacle, outdated } from '../answers.ts'
import type { HistoryPage, HistoryRow, Stream } from '../event-log.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import { MIN_SNAPSHOT_GAP } from '../snapshots/snapshot-writer.ts'
import type { AnyEvent } from './evolver.ts'
import { erasedHead, headAt, TOMBSTONE, type Head, type Place } from './head.ts'

const SLOW_LOAD_ROWS = 20_000
const SLOW_LOAD_MS = 1000

export interface HistorySource {
  readonly parts: KernelParts
  readonly type: AggregateType
  readonly stream: Stream
}

/** A state that nobody else has, and the first page of the rows that follow it. */
export interface ReplayStart extends Place {
  readonly state: unknown
  readonly page: HistoryPage
}

/** For an aggregate that is not at hand: its snapshot if it has a sound one, else its initial state. */
export async function coldStart(source: HistorySource, upToVersion = Infinity): Promise<ReplayStart> {
  const { parts, type, stream } = source
  const start = type.snapshotTag === undefined ? undefined : await snapshotStart(source, type.snapshotTag)
  if (start && start.version <= upToVersion) return start
  const page = await parts.reader.load({ stream, afterPosition: 0 })
  return { position: 0, version: 0, state: type.evolver.initialState(), page }
}

async function snapshotStart(
  { parts: { reader, snapshots }, stream }: HistorySource,
  tag: string,
): Promise<ReplayStart | undefined> {
  const snapshot = await reader.loadSnapshot({ stream, tag }).catch(() => undefined)
  const state = snapshot && parseOrNothing(snapshot.state)
  if (snapshot === undefined || state === undefined) return undefined
  const { position, version } = snapshot
  // Its own row is loaded too. A snapshot that is ahead of a restored log would put the next append after a gap.
  let page: HistoryPage
  do page = await reader.load({ stream, afterPosition: position - 1 })
  while (page.rows.length === 0 && page.more)
  const [own, ...rows] = page.rows
  if (own?.position !== position || own.version !== version) return snapshots.discard(stream).then(() => undefined)
  return { position, version, state, page: { rows, more: page.more } }
}

function parseOrNothing(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

/** Any number of rows, a page at a time, on a state that is frozen only at the end. */
export async function replay(source: HistorySource, start: ReplayStart, upToVersion = Infinity): Promise<Head> {
  const { parts, type, stream } = source
  const startedAt = parts.clock.now()
  let { state, page } = start
  let place: Place = start
  for (;;) {
    const last = page.rows.at(-1)
    if (last?.kind === TOMBSTONE) return erasedHead(last, type.evolver)
    if (hasBlankRow(page, place)) return await skipToTombstone(source, last!)
    for (const row of page.rows) {
      if (row.version > upToVersion) break
      state = type.evolver.applyToOwn(state, eventsOf(type, row))
      place = row
    }
    if (!page.more || (last && place !== last)) break
    page = await parts.reader.load({ stream, afterPosition: place.position })
  }
  reportIfSlow(source, place.position - start.position, parts.clock.now() - startedAt)
  return headAt(place, state, undefined)
}

/** Only events raise the version. */
function hasBlankRow({ rows }: HistoryPage, before: Place): boolean {
  return rows.some(({ events, version }, index) => events === null && version > (rows[index - 1] ?? before).version)
}

async function skipToTombstone({ parts, type, stream }: HistorySource, from: HistoryRow): Promise<Head> {
  for (let last = from; ;) {
    const { rows, more } = await parts.reader.load({ stream, afterPosition: last.position })
    last = rows.at(-1) ?? last
    if (last.kind === TOMBSTONE) return erasedHead(last, type.evolver)
    if (!more) throw new Error('a row has lost its events, though the aggregate was not erased')
  }
}

/** In today's form. Stops at anything that only newer code can read. */
export function eventsOf(type: AggregateType, row: HistoryRow): AnyEvent[] {
  const { aggregate } = type
  if (row.revision > aggregate.revision) throw unreadable(type, `revision ${row.revision}`)
  if (row.kind !== 'command') throw unreadable(type, `a row of the kind ${quote(row.kind)}`)
  const stored = row.events === null ? [] : (JSON.parse(row.events) as AnyEvent[])
  const events =
    row.revision < aggregate.revision ? stored.map((event) => type.upcasters.event(event, row.revision)) : stored
  for (const event of events) {
    if (!Object.hasOwn(aggregate.events, event.type)) throw unreadable(type, `the event ${quote(event.type)}`)
  }
  return events
}

function unreadable({ label, aggregate }: AggregateType, what: string): Obstacle {
  const code = `this node's code (revision ${aggregate.revision})`
  return new Obstacle(outdated(`The history of this ${label} holds ${what}, which ${code} does not know`))
}

function reportIfSlow({ parts, type, stream }: HistorySource, rows: number, elapsedMs: number): void {
  if (rows < SLOW_LOAD_ROWS && (elapsedMs < SLOW_LOAD_MS || rows < MIN_SNAPSHOT_GAP)) return
  const advice =
    type.snapshotTag === undefined
      ? 'Give the aggregate a snapshotVersion to turn snapshots on.'
      : 'It had no recent snapshot that fits this code.'
  const message = `Loading ${type.label} ${quote(stream.id)} replayed ${rows} commands in ${Math.round(elapsedMs)} ms. ${advice}`
  parts.reporter.notify({ level: 'warn', kind: 'slow-load', subject: type.label, message })
}

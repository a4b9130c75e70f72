// From stored rows to a state. Each page is checked to follow the row before it, since the log may lose rows meanwhile.
import { ResultCodes } from '@wow/cluster-core'
import { errorText, quote } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, Obstacle } from '../answers.ts'
import type { HistoryPage, HistoryRow, Page, Stream } from '../event-log.ts'
import type { AggregateType, KernelParts } from '../kernel-parts.ts'
import { decodeSnapshot } from '../snapshots/snapshot-text.ts'
import { MIN_SNAPSHOT_GAP } from '../snapshots/snapshot-writer.ts'
import { gapProblem } from './gaps.ts'
import { erasedHead, headAt, TOMBSTONE, type Head, type Place } from './head.ts'
import { eventsOf } from './stored-events.ts'

const SLOW_LOAD_ROWS = 20_000
const SLOW_LOAD_MS = 1000
const MAX_LOADS = 3

export interface HistorySource {
  readonly parts: KernelParts
  readonly type: AggregateType
  readonly stream: Stream
}

/** A state that nobody else has, and the first page of the rows that follow it. */
interface ReplayStart extends Place {
  readonly state: unknown
  readonly page: Page<HistoryRow>
}

/** From the aggregate's snapshot if it has a sound one, else from its initial state. `fromPosition` says which. */
export async function load(
  source: HistorySource,
  upToVersion = Infinity,
): Promise<{ head: Head; fromPosition: number }> {
  const { parts, type, stream } = source
  for (let loads = 0; loads < MAX_LOADS; loads++) {
    let start = type.snapshotTag === undefined ? undefined : await snapshotStart(source, type.snapshotTag)
    if (start === undefined || start.version > upToVersion) {
      const page = await parts.reader.load({ stream, afterPosition: 0 })
      start = { position: 0, token: 0, version: 0, state: type.evolver.initialState(), page }
    }
    const head = await replay(source, start, upToVersion)
    if (head !== undefined) return { head, fromPosition: start.position }
    reportRewind(source)
  }
  const message = `The log lost rows of ${type.label} ${quote(stream.id)} during each of ${MAX_LOADS} loads`
  throw new Obstacle(notExecutedAnswer(ResultCodes.STORE_UNAVAILABLE, message))
}

async function snapshotStart(source: HistorySource, tag: string): Promise<ReplayStart | undefined> {
  const { parts, stream } = source
  const snapshot = await parts.reader.loadSnapshot({ stream, tag }).catch(() => undefined)
  const content = snapshot && decodeSnapshot(snapshot.state)
  if (snapshot === undefined || content === undefined) return undefined
  const { position, version } = snapshot
  const page = await parts.reader.load({ stream, afterPosition: position })
  if (follows(page, content)) return { ...content, position, version, page }
  reportRewind(source)
  await parts.snapshots.discard(stream)
  return undefined
}

/**
 * Applies any number of rows, a page at a time, to a state that is frozen only at the end. Gives nothing if the log
 * has lost a row that was already applied.
 */
export async function replay(
  source: HistorySource,
  start: ReplayStart,
  upToVersion = Infinity,
): Promise<Head | undefined> {
  const { parts, type, stream } = source
  const startedAt = parts.clock.now()
  let { state, page } = start
  let place: Place = start
  for (;;) {
    const last = page.rows.at(-1)
    if (last?.kind === TOMBSTONE) return erasedHead(last, type.evolver)
    for (const row of page.rows) {
      const gap = gapProblem(place, row)
      // The version of a row after a hole does not show where the wanted version ends.
      if (gap !== undefined) return await skipToTombstone(source, place, gap)
      if (row.version > upToVersion) break
      while (parts.timeSlice.isSpent) await parts.timeSlice.next()
      state = type.evolver.applyToOwn(state, eventsOf(type, stream.id, row))
      place = row
    }
    if (!page.more || (last && place !== last)) break
    const next = await parts.reader.load({ stream, afterPosition: place.position })
    if (!follows(next, place)) return undefined
    page = next
  }
  reportIfSlow(source, place.position - start.position, parts.clock.now() - startedAt)
  return headAt(place, state, undefined)
}

/** True if the log still has the very row that the page was asked to follow. */
export function follows(page: HistoryPage, { token }: Pick<Place, 'token'>): boolean {
  return page.previousToken === token
}

/** True if the rows are all commands, and follow the place without a gap. */
export function isPlainContinuation(rows: readonly HistoryRow[], place: Place): boolean {
  return rows.every((row, index) => row.kind !== TOMBSTONE && gapProblem(rows[index - 1] ?? place, row) === undefined)
}

/** An erasure explains missing events, and makes a hole harmless. Otherwise this throws the problem. */
async function skipToTombstone(source: HistorySource, from: Place, problem: string): Promise<Head | undefined> {
  const { parts, type, stream } = source
  for (let place = from; ;) {
    const page = await parts.reader.load({ stream, afterPosition: place.position })
    const last = page.rows.at(-1)
    if (last?.kind === TOMBSTONE) return erasedHead(last, type.evolver)
    // A tombstone that the log has lost since takes the gap with it.
    const hasChanged = place === from && (last === undefined || gapProblem(from, page.rows[0]!) === undefined)
    if (hasChanged || !follows(page, place)) return undefined
    if (!page.more) throw new Error(problem)
    place = last!
  }
}

export function explainFailure({ type, stream }: HistorySource, error: unknown): Obstacle {
  if (error instanceof Obstacle) return error
  const message = `The history of ${type.label} ${quote(stream.id)} cannot be replayed: ${errorText(error)}`
  return new Obstacle({ status: 'failed', message }, { cause: error })
}

export function reportRewind({ parts, type, stream }: HistorySource): void {
  const message =
    `The log no longer has the newest commands that this node knew of ${type.label} ${quote(stream.id)}, and maybe of others. ` +
    'The database has gone back in time, as after a failover to an asynchronous replica or a restore. ' +
    'The node reloads such aggregates and goes on from what is left.'
  parts.reporter.notify({ level: 'error', kind: 'log-rewound', subject: type.label, message })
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

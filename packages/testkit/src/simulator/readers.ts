// Reads and look-ups. A look-up is compared with the log as it was at the call's start and at its end, or at a rewind.
import { isDeepStrictEqual } from 'node:util'
import { ResultCodes } from '@wow/cluster-core'
import { decodeAnswer, decodeEvents, ReadError, type LoggedCommand, type LogRow } from '@wow/kernel'
import type { TestCaller } from '../cluster/test-caller.ts'
import { keyOf, TOMBSTONE, type LoggedRow, type ReadRecord, type Target } from '../history/history.ts'
import type { CausedSend } from '../history/reaction-checks.ts'
import { show } from '../history/show.ts'
import { causePositionOf, timersOf } from '../history/timer-ledger.ts'
import { orReadError, refOf, targetOf } from './any-ref.ts'
import type { LogPeriod } from './log-watch.ts'
import type { PlannedCall } from './plan.ts'
import { SCHEDULE_CONTEXT } from './schedule-watch.ts'
import type { World } from './world.ts'

type Cause = Target & { readonly position: number }

export class Readers {
  readonly reads: ReadRecord[] = []

  constructor(
    private readonly world: World,
    private readonly sends: readonly CausedSend[],
  ) {}

  schedule(call: PlannedCall): void {
    const { dice, workload, id } = call
    this.world.calls.after(call.atMs, call.node, (caller) => {
      const kind = dice.pick(['latest', 'latest', 'latest', 'latest', 'past', 'outcome', 'history'])
      if (kind === 'outcome' || kind === 'history') return this.#lookUp(caller, call, kind)
      const reached = this.world.log.rowsOf(targetOf(workload.aggregate, id)).at(-1)?.version ?? 0
      return this.read(caller, call, kind === 'past' ? dice.between(0, reached + 1) : undefined)
    })
  }

  /** Gives the error's code, or nothing if the read succeeded. */
  async read(
    caller: TestCaller,
    { id, timeoutMs, workload }: PlannedCall,
    version?: number,
  ): Promise<string | undefined> {
    const { journal, calls, revisions, log } = this.world
    const code = revisions.codeOf(caller.name, workload)
    const target = targetOf(code, id)
    const logSinceStart = log.follow(target)
    const name = `read ${id}${version === undefined ? '' : ` at version ${version}`}`
    const startedAt = journal.note(caller.name, `${name} within ${timeoutMs} ms`)
    const answer = await calls.timed({ caller, name, timeoutMs }, () =>
      orReadError(refOf(caller, code, id).read({ timeoutMs, version })),
    )
    if (answer === undefined) return ResultCodes.UNKNOWN
    const told = answer instanceof ReadError ? answer.code : answer.erased ? 'erased' : `version ${answer.version}`
    const endedAt = journal.note(caller.name, `${name}: ${told}`)
    if (!(answer instanceof ReadError)) {
      if (version !== undefined) journal.count('lookUps', 'past state')
      if (answer.erased) journal.count('erasures', 'erased read')
      return void this.reads.push({ ...target, ...answer, askedVersion: version, startedAt, endedAt })
    }
    const periods = logSinceStart()
    const reached = Math.min(...periods.map(({ first }) => first.at(-1)?.version ?? 0))
    if (told === 'OUTDATED')
      revisions.checkOutdated({ ...target, revision: code.revision, startedAt }, workload, periods)
    if (told === 'VERSION_MISMATCH' && (version ?? 0) <= reached)
      journal.violate('wrong-look-up', `${name} found no such version, though the log had reached ${reached}`)
    return told
  }

  /** For a cluster at rest. The effects of each aggregate must be the rows that its timers sent, and handlers for its events. */
  async checkEffects(caller: TestCaller): Promise<void> {
    const { journal, log, plan } = this.world
    const rows = [...log.timeline.rows.values()].filter(
      (row) => row.context !== SCHEDULE_CONTEXT && log.timeline.committedAt(row, Infinity) !== undefined,
    )
    const byCause = Map.groupBy(
      rows.flatMap((row) => (this.#causeOf(row) ? { row, cause: this.#causeOf(row)! } : [])),
      ({ cause }) => keyOf(cause),
    )
    const checks = Array.from(byCause.values(), async (caused) => {
      const { context, aggregate: name, id } = caused[0]!.cause
      const { aggregate } = plan.workloads.find(
        (each) => each.aggregate.context === context && each.aggregate.name === name,
      )!
      const found: string[] = []
      for await (const effect of refOf(caller, aggregate, id).effects())
        found.push(`${effect.cause.position}: ${effect.aggregate}/${effect.id}@${effect.position}`)
      const expected = caused.map(({ row, cause }) => `${cause.position}: ${row.aggregate}/${row.id}@${row.position}`)
      journal.count('lookUps', 'effects')
      if (!isDeepStrictEqual(found.sort(), expected.sort()))
        journal.violate('wrong-look-up', `The effects of ${id} are ${show(found)}, but it caused ${show(expected)}`)
    })
    await Promise.all(checks)
  }

  /** Going by what the handler that sent the row was doing, not by what the row says. A firing's cause has its own check. */
  #causeOf(row: LoggedRow): Cause | undefined {
    if (timersOf(row).fired) return { ...row, position: causePositionOf(row) }
    return this.sends[Number(JSON.parse(row.meta ?? '{}').send)]?.cause
  }

  async #lookUp(caller: TestCaller, { id, workload, dice }: PlannedCall, kind: 'outcome' | 'history'): Promise<void> {
    const { journal, calls, revisions, log } = this.world
    const ref = refOf(caller, revisions.codeOf(caller.name, workload), id)
    const target = targetOf(workload.aggregate, id)
    const [rows, logSinceStart] = [log.rowsOf(target), log.follow(target)]
    const [after, limit] = [dice.between(0, rows.length), dice.between(1, 5)]
    const requestId = rows[after]?.requestId ?? `r${dice.between(1, 200)}`
    const name = kind === 'outcome' ? `outcome of ${requestId} on ${id}` : `history of ${id}, ${limit} after ${after}`
    const select = (all: readonly LoggedRow[]): LoggedRow[] =>
      kind === 'outcome' ? all.filter((row) => row.requestId === requestId) : all.slice(after, after + limit)
    const ask = async (): Promise<LoggedCommand[]> => {
      if (kind === 'history') {
        const page: LoggedCommand[] = []
        for await (const command of ref.history({ after, limit })) page.push(command)
        return page
      }
      const outcome = await ref.outcome(requestId)
      return outcome.status === 'not-found' ? [] : [outcome]
    }

    journal.note(caller.name, name)
    const found = await calls.timed({ caller, name, timeoutMs: Infinity }, () => orReadError(ask()))
    if (found === undefined) return
    journal.note(caller.name, `${name}: ${found instanceof ReadError ? found.code : `${found.length} found`}`)
    if (found instanceof ReadError) return
    journal.count('lookUps', found.length === 0 ? 'nothing found' : kind)
    if (found.some(({ status }) => status === 'erased')) journal.count('erasures', 'erased look-up')
    const periods = logSinceStart()
    const wasErased = periods.flatMap(({ first, last }) => [first, last].map((all) => all.at(-1)?.kind === TOMBSTONE))
    const isSame = (command: LoggedCommand, row: LoggedRow | undefined): boolean =>
      row !== undefined &&
      wasErased.some((isErased) =>
        isDeepStrictEqual(command, { ...asLookedUp(row, isErased), ...causeField(this.#causeOf(row), target.context) }),
      )
    const fits = ({ first, last }: LogPeriod): boolean =>
      found.length >= select(first).length && found.every((command, index) => isSame(command, select(last)[index]))
    if (!periods.some(fits))
      journal.violate(
        'wrong-look-up',
        `The ${name} gave ${show(found)}, but the log has ${show(select(log.rowsOf(target)))}`,
      )
  }
}

function causeField(cause: Cause | undefined, ownContext: string): Pick<LoggedCommand, 'cause'> {
  if (cause === undefined) return {}
  const { context, aggregate, id, position } = cause
  return { cause: { ...(context !== ownContext && { context }), aggregate, id, position } }
}

function asLookedUp(row: LogRow, isErased: boolean): object {
  const { position, version, type, requestId, time, writer, revision } = row
  const keys = { position, version, type, requestId, time, writer, revision }
  const meta: unknown = JSON.parse(row.meta ?? '{}')
  if (row.kind === TOMBSTONE || isErased)
    return { ...keys, status: 'erased', code: 'ERASED', meta: row.kind === TOMBSTONE ? meta : {}, events: [] }
  return {
    ...keys,
    code: 'OK',
    ...decodeAnswer(row.answer!),
    meta,
    events: decodeEvents(row.events),
    ...timerFields(row),
  }
}

function timerFields(row: LogRow): Pick<LoggedCommand, 'timer' | 'timers'> {
  const { fired, set: logged, cancelled } = timersOf(row)
  const set = logged.map(({ token: _token, revision: _revision, position: _position, ...shown }) => shown)
  return { ...(fired && { timer: fired }), ...(set.length + cancelled.length > 0 && { timers: { set, cancelled } }) }
}

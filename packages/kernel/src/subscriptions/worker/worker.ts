// Runs one subscription for the checkpoints that this node has claimed: reads rows, calls the handler, and saves.
//
// Claims decide only who does the work. Each save checks its checkpoints' stamps and the rows that it passes, so a worker
// that is out of date can change nothing. It then ends, and its subscriber starts a new one from what the store has.
import { ResultCodes } from '@wow/cluster-core'
import { backoffMs, nameOf } from '@wow/cluster-core/internal'
import type { AggregateType } from '../../aggregates/aggregate-type.ts'
import { TOMBSTONE } from '../../data/row-kinds.ts'
import type { Progress, SubscriptionKey } from '../../ports/checkpoint-store.ts'
import type { StreamName } from '../../ports/rows.ts'
import { HandlerCall, type CallEnd, type Handler } from './handler-call.ts'
import { Inbox, UNKNOWN_ORDER } from './inbox.ts'
import type { Work } from './job-builder.ts'
import { Job, type Delivery } from './job.ts'
import { Ledger, slotOf, type Backlog, type LocalCheckpoint } from './ledger.ts'
import { LossCheck } from './loss-check.ts'
import { ReadShortcut, type WaitedRow } from './read-shortcut.ts'
import { OVERDUE_MS, Saver, SPACING_MS, STORE_PAUSES } from './saver.ts'
import { Scheduler } from './scheduler.ts'
import type { StoreAccess } from './store-access.ts'
import { WorkLoop } from '../../log/work-loop.ts'

const MAX_OVERDUE_BATCHES = 12
const MAX_HISTORY_ROWS = 1000
/** After a read of so many rows the next one waits twice as long, to leave more of the machine to commands. */
const BUSY_READ_ROWS = 256
const HISTORY_PAUSE_MS = 500

const SPAN_ENDS = {
  returned: { status: 'committed', code: ResultCodes.OK },
  failed: { status: 'failed', code: ResultCodes.FAILED },
  abandoned: { status: 'unknown', code: ResultCodes.UNKNOWN },
}

/** What a worker tells its subscriber, and asks of it. */
export interface WorkerListener {
  /** False once the other nodes may have taken this node's claims. */
  mayWork(): boolean
  isWaitedFor(): boolean
  onHandled(events: number): void
  /** The ledger's checkpoint is as the store has it: it has just been loaded or saved. */
  onSaved(checkpoint: LocalCheckpoint): void
  onCommitted(): void
  /** The checkpoints that were retired are saved, and no call has their rows. */
  onRetired(): void
  /** The worker no longer knows what the store has, and has closed. */
  onLost(error: unknown): void
}

export interface WorkerDependencies extends Handler {
  readonly key: SubscriptionKey
  /** By kind. */
  readonly types: readonly AggregateType[]
  readonly store: StoreAccess
}

interface Running {
  readonly startedAt: number
  work: Work
  call: HandlerCall | undefined
}

export class Worker {
  readonly inbox: Inbox
  readonly ledger: Ledger
  readonly scheduler: Scheduler
  readonly #loop: WorkLoop
  readonly #saver: Saver
  readonly #running = new Set<Running>()
  /** Checkpoints that go on being served until the calls that began before their hand-over have ended. */
  readonly #retiringLater = new Map<LocalCheckpoint, Running[]>()
  #runningBytes = 0
  #isClosed = false
  #nextBatchAt = -Infinity
  readonly #shortcut: ReadShortcut | undefined
  /** The rows that callers have begun to wait for since the last read started. */
  #waited: WaitedRow[] = []
  #isReading = false
  #mustRead = false
  #nextReadAt = -Infinity
  #readFailures = 0

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly listener: WorkerListener,
  ) {
    const { subscription, runtime, types, store } = dependencies
    this.#loop = new WorkLoop(runtime.deadlines, (now) => this.#step(now))
    this.ledger = new Ledger(subscription.ordered)
    const lossCheck = new LossCheck(runtime.clock, (slot) => this.ledger.checkpoints.get(slot)!.offset)
    this.inbox = new Inbox(subscription.ordered, store.share, lossCheck)
    const { inbox, ledger } = this
    const onChange = (): void => this.#saveSoon()
    this.scheduler = new Scheduler({ subscription, types, runtime, inbox, ledger, maxBytes: store.share, onChange })
    const shortcut = subscription.ordered ? store.log.store.feed!.shortcut : undefined
    this.#shortcut = shortcut && new ReadShortcut(shortcut, store, inbox)
    this.#saver = new Saver(dependencies, ledger, {
      mayPassSlowCalls: () => !subscription.ordered && !this.scheduler.isInOutage && !this.isRetiring,
      onCommitting: (job) => this.#succeeded(job, 0),
      onSaved: ({ moves }) => {
        listener.onCommitted()
        for (const { checkpoint } of moves) listener.onSaved(checkpoint)
      },
      onLost: (error) => this.#lose(error),
      onIdle: this.#loop.wake,
    })
  }

  get isRetiring(): boolean {
    return this.scheduler.retiring.size > 0
  }

  checkMembership(): void {
    if (!this.listener.mayWork()) this.#lose(undefined)
  }

  wake(): void {
    this.#loop.wake()
  }

  /** Starts on checkpoints that this node has claimed. */
  add({ checkpoints, setAside }: Progress): void {
    this.#shortcut?.forget()
    const entries = Map.groupBy(setAside, slotOf)
    for (const stored of checkpoints) {
      const slot = slotOf(stored)
      const checkpoint = this.ledger.add(stored, entries.get(slot) ?? [])
      this.inbox.add(slot, this.dependencies.key.kinds[stored.kind]!.context, stored)
      for (const backlog of checkpoint.setAside) this.scheduler.restored(backlog)
      this.listener.onSaved(checkpoint)
    }
    this.#saveSoon()
  }

  /**
   * Hands over these checkpoints, and no others. Each leaves the ledger when its calls have ended and are saved. Unless it is
   * urgent, a slow call does not keep the other aggregates of its checkpoint waiting meanwhile.
   */
  retire(checkpoints: readonly LocalCheckpoint[], isUrgent: boolean): void {
    const calls = this.#callsByCheckpoint()
    const mayWait = !isUrgent && !this.dependencies.subscription.ordered
    this.#retiringLater.clear()
    for (const checkpoint of checkpoints) {
      if (this.scheduler.retiring.has(checkpoint)) continue
      this.#retiringLater.set(checkpoint, (mayWait && calls.get(checkpoint)) || [])
    }
    this.#advanceHandOver()
    this.wake()
  }

  /** The returned function takes the store's count of parked aggregates. If some were resumed, it lets them go on. */
  watchParked(): (storedCount: number) => Promise<void> {
    const { store, key } = this.dependencies
    const entries = [...this.ledger.checkpoints.values()].flatMap(({ setAside }) =>
      Array.from(setAside, ({ stored }) => stored!),
    )
    const parked = new Set(entries.filter((entry) => entry.parked))
    return async (storedCount) => {
      if (storedCount >= parked.size) return
      const partitions = [...new Set(Array.from(parked, ({ partition }) => partition))]
      const { setAside } = await store.query('read checkpoints', () => store.checkpoints.read(key, { partitions }))
      for (const entry of setAside) {
        const backlog = this.ledger.checkpoints.get(slotOf(entry))?.backlogs.get(entry.id)
        if (this.#isClosed || entry.parked || !backlog?.parked || !parked.has(backlog.stored!)) continue
        backlog.restore(entry)
        this.scheduler.restored(backlog)
      }
      this.#saveSoon()
    }
  }

  /** A caller waits for the row, so it is read at once if it is not here yet. */
  hurry(waited: WaitedRow): void {
    // Two are enough to rule out the shortcut.
    if (this.inbox.hasNews && this.#waited.length < 2) this.#waited.push(waited)
    this.wake()
  }

  /** Looks for rows that no commit or signal has announced. */
  poll(): void {
    for (const { context } of this.dependencies.key.kinds) this.inbox.noteNews(context)
    this.#mustRead = true
    this.wake()
  }

  /** Abandons the calls under way. Resolves when the store has answered the saves. */
  async close(): Promise<void> {
    this.#isClosed = true
    this.#loop.stop()
    this.scheduler.close()
    for (const { call } of this.#running) call?.abandon()
    await this.#saver.close()
  }

  #step(now: number): number {
    this.checkMembership()
    if (this.#isClosed) return Infinity
    const isUrgent = this.listener.isWaitedFor()
    const { unsavedRows } = this.ledger
    this.#advanceHandOver()
    const workAt = this.#startWork(now, isUrgent)
    if (this.ledger.unsavedRows > unsavedRows) this.#saver.noteRowsTaken()
    const saveAt = this.#saver.saveIfDue(now, {
      isUrgent: isUrgent || this.isRetiring,
      isCallRunning: this.#running.size > 0,
      hasMoreRows: this.inbox.size > 0 || this.inbox.hasNews || this.inbox.isBehind,
    })
    return Math.min(workAt, saveAt, this.#startRead(now))
  }

  /** Each of these two returns when to try again, unless something else happens first. */
  #startWork(now: number, isUrgent: boolean): number {
    const { inbox, scheduler } = this
    const { ordered, concurrency } = this.dependencies.subscription
    for (let freeAt = this.#freeAt(); freeAt <= now; freeAt = this.#freeAt()) {
      // An ordered inbox is filled by reads, which are spaced already.
      const isSpaced = !ordered && concurrency === undefined && !isUrgent && now < this.#nextBatchAt
      const takesNewRows = !isSpaced || inbox.size >= scheduler.sizer.limit
      const work = scheduler.next(now, takesNewRows)
      if (work === undefined) {
        const batchAt = takesNewRows || inbox.size === 0 ? Infinity : this.#nextBatchAt
        return Math.min(batchAt, scheduler.resumesAt > now ? scheduler.resumesAt : Infinity)
      }
      this.#nextBatchAt = now + SPACING_MS
      void this.#run(work, now)
    }
    return this.#freeAt()
  }

  /** When another call may start, unless one ends sooner. */
  #freeAt(): number {
    const { subscription, store } = this.dependencies
    const { ordered, concurrency } = subscription
    const { size } = this.#running
    if (this.#isClosed || this.#saver.isFarBehind) return Infinity
    if (size === 0) return -Infinity
    if (ordered || this.#runningBytes >= store.share()) return Infinity
    if (concurrency !== undefined) return size < concurrency ? -Infinity : Infinity
    return size > MAX_OVERDUE_BATCHES ? Infinity : [...this.#running].at(-1)!.startedAt + OVERDUE_MS
  }

  #startRead(now: number): number {
    const { inbox } = this
    const isWanted = this.#mustRead || (inbox.hasRoom && (inbox.isBehind || inbox.hasNews))
    if (this.#isReading || !isWanted) return Infinity
    const mustHurry = this.#readFailures === 0 && (this.#waited.length > 0 || inbox.isBehind)
    if (now < this.#nextReadAt && !mustHurry) return this.#nextReadAt
    void this.#read(now)
    return Infinity
  }

  async #read(now: number): Promise<void> {
    const { store, runtime } = this.dependencies
    this.#isReading = true
    const waited = this.#waited
    const shortcut = waited.length > 0 && !this.#mustRead ? this.#shortcut : undefined
    this.#waited = []
    this.#mustRead = false
    if (shortcut === undefined) this.#nextReadAt = now + SPACING_MS
    try {
      await (shortcut ? shortcut.read(waited, now) : store.fill(this.inbox))
      this.#readFailures = 0
      if (this.inbox.size >= BUSY_READ_ROWS) this.#nextReadAt = now + 2 * SPACING_MS
    } catch {
      // The log client has reported it.
      this.#nextReadAt = runtime.clock.now() + backoffMs(runtime.clock, ++this.#readFailures, STORE_PAUSES)
      this.poll()
    }
    this.#isReading = false
    if (this.inbox.loss) this.#lose(this.inbox.loss)
    this.wake()
  }

  async #run(work: Work, startedAt: number): Promise<void> {
    const running: Running = { startedAt, work, call: undefined }
    this.#running.add(running)
    const job = work instanceof Job ? work : await this.#load(work)
    if (job) {
      running.work = job
      this.#runningBytes += job.bytes
      await this.#handle(job, running)
      this.#runningBytes -= job.bytes
    }
    this.#running.delete(running)
    this.wake()
  }

  /** Reads an aggregate's next rows from its history, and makes a job of them. */
  async #load(backlog: Backlog): Promise<Job | undefined> {
    const { store, subscription } = this.dependencies
    const { position, lastPosition } = backlog
    const stream = this.#streamOf(backlog)
    const { aggregate, id } = stream
    const maxRows = backlog.attempts > 0 ? 1 : Math.min(lastPosition - position + 1, MAX_HISTORY_ROWS)
    const maxBytes = Math.ceil(store.share() / 2 / (subscription.concurrency ?? 1))
    const page = await store.readHistory(stream, position, { maxRows, maxBytes })
    this.checkMembership()
    if (this.#isClosed) return undefined
    if (page === undefined) return void this.scheduler.loadLater(backlog, HISTORY_PAUSE_MS)
    const rows = page.rows
      .filter((row) => row.position <= lastPosition)
      .map((row) => ({
        ...row,
        aggregate,
        id,
        order: UNKNOWN_ORDER,
        isBlanked: row.kind !== TOMBSTONE && row.answer === null,
      }))
    if (rows.length > 0) return this.scheduler.loaded(backlog, rows)
    return void this.#lose(lostRowError(stream, position))
  }

  /** The loss check misses a loss whose offsets are refilled at once, and an outage has no save that would show it. */
  async #checkStillLogged({ backlog, row: { position, token } }: Delivery): Promise<void> {
    const stream = this.#streamOf(backlog)
    const page = await this.dependencies.store.readHistory(stream, position, { maxRows: 1, maxBytes: 1 })
    const isLost = page !== undefined && page.rows[0]?.token !== token
    if (isLost && backlog.position === position) this.#lose(lostRowError(stream, position))
  }

  #streamOf({ id, checkpoint }: Backlog): StreamName {
    const { service, kinds } = this.dependencies.key
    const { context, aggregate } = kinds[checkpoint.kind]!
    return { service, context, aggregate, id }
  }

  async #handle(job: Job, running: Running): Promise<void> {
    const { subscription, runtime } = this.dependencies
    const { clock, reporter } = runtime
    const { scheduler } = this
    const stage = {
      name: 'handle',
      subscription: subscription.name,
      events: job.eventCount,
      links: job.traces,
    } as const
    const span = reporter.hasStages ? reporter.begin(stage) : undefined
    const [startedAt, startTime] = [clock.now(), this.dependencies.storeTime()]
    const call = (running.call = new HandlerCall(this.dependencies, job))
    let end: CallEnd = await (span?.within ? span.within(() => call.run()) : call.run())
    let shareOfLimit = (clock.now() - startedAt) / subscription.timeoutMs
    let isContention = false
    if (end.is === 'returned') scheduler.sizer.noteTransaction(end.write !== undefined)
    if (end.is === 'returned' && end.write) {
      const { outcome, tookMs } = await this.#saver.save(job, end.write, this.listener.isWaitedFor())
      shareOfLimit = Math.max(shareOfLimit, tookMs / this.#saver.transactionMs)
      if (outcome !== 'committed')
        end = outcome === 'lost' ? { is: 'abandoned' } : { is: 'failed', error: outcome.error }
      isContention = typeof outcome === 'object' && outcome.isContention === true
    } else if (end.is === 'returned') this.#succeeded(job, job.commands)
    span?.end(SPAN_ENDS[end.is])
    if (this.#isClosed) return
    if (end.is === 'failed') for (const backlog of job.ends.keys()) backlog.triedSince ??= startTime
    if (end.is === 'failed' && scheduler.isInLongOutage) void this.#checkStillLogged(job.deliveries[0]!)
    if (end.is === 'returned') scheduler.sizer.noteDuration(job.commands, shareOfLimit)
    else if (end.is === 'failed' && isContention) scheduler.contended(job, end.error)
    else if (end.is === 'failed') scheduler.failed(job, end.error, shareOfLimit >= 1)
  }

  #succeeded(job: Job, unsavedCommands: number): void {
    if (this.#isClosed) return
    this.scheduler.succeeded(job)
    this.listener.onHandled(job.eventCount)
    this.#saver.noteProgress(unsavedCommands)
  }

  #saveSoon(): void {
    this.#saver.noteProgress(0)
    this.wake()
  }

  #advanceHandOver(): void {
    const { ledger, scheduler, inbox } = this
    if (this.#retiringLater.size === 0 && !this.isRetiring) return
    const slots = new Set<number>()
    for (const [checkpoint, calls] of this.#retiringLater) {
      if (calls.some((call) => this.#running.has(call))) continue
      this.#retiringLater.delete(checkpoint)
      scheduler.retiring.add(checkpoint)
      slots.add(checkpoint.slot)
    }
    if (slots.size > 0) inbox.remove(slots)
    if (this.#saver.isSaving) return
    const busy = this.#callsByCheckpoint()
    const idle = [...scheduler.retiring].filter((checkpoint) => !busy.has(checkpoint))
    const saved = idle.filter(({ changes, savedChanges }) => changes === savedChanges)
    if (saved.length < idle.length) this.#saver.noteProgress(0)
    for (const checkpoint of saved) {
      ledger.remove(checkpoint)
      scheduler.forget(checkpoint)
    }
    if (saved.length > 0) this.listener.onRetired()
  }

  #callsByCheckpoint(): Map<LocalCheckpoint, Running[]> {
    const calls = new Map<LocalCheckpoint, Running[]>()
    for (const running of this.#running) {
      for (const { checkpoint } of running.work instanceof Job ? running.work.ends.keys() : [running.work]) {
        if (!calls.has(checkpoint)) calls.set(checkpoint, [])
        calls.get(checkpoint)!.push(running)
      }
    }
    return calls
  }

  #lose(error: unknown): void {
    if (this.#isClosed) return
    void this.close()
    this.listener.onLost(error)
  }
}

function lostRowError(stream: StreamName, position: number): Error {
  return new Error(`the log has lost the command at position ${position} of ${nameOf(stream)}`)
}

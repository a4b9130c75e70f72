// Runs one subscription for the checkpoints that this node has claimed: reads rows, calls the handler, and saves.
//
// Claims decide only who does the work. Each save checks its checkpoints' stamps and the rows that it passes, so a worker
// that is out of date can change nothing. It then ends, and its subscriber starts a new one from what the store has.
import { ResultCodes, type Span } from '@wow/cluster-core'
import { backoffMs, type Backoff } from '@wow/cluster-core/toolkit'
import type { AggregateType } from '../../aggregates/aggregate-type.ts'
import { newStamp } from '../../log/rows.ts'
import type { FailedWrites, Progress, SubscriptionKey } from '../../ports/checkpoint-store.ts'
import { HandlerCall, type CallEnd, type Handler, type Write } from './handler-call.ts'
import { Inbox } from './inbox.ts'
import type { Work } from './job-builder.ts'
import { Job } from './job.ts'
import { Ledger, slotOf, type Backlog, type LocalCheckpoint } from './ledger.ts'
import { Scheduler } from './scheduler.ts'
import type { StoreAccess } from './store-access.ts'
import { WorkLoop } from './work-loop.ts'

/** Unless a caller waits, reads, saves and partly filled batches start this far apart, since much of their cost is fixed. */
const SPACING_MS = 50
/** The same for a save that passes only rows of no concern. */
const IDLE_SAVE_SPACING_MS = 250
/** So many handled commands are saved at once. At twice as many the handler waits, which bounds what a crash repeats. */
const SAVE_COMMANDS = 1000
/** Unless the subscription is ordered, a call that takes longer holds up neither its checkpoints nor other batches. */
const OVERDUE_MS = 500
const MAX_OVERDUE_BATCHES = 12
const MAX_HISTORY_ROWS = 1000
/** After a deadlock, this node's transactions run alone for so long. */
const EXCLUSIVE_MS = 60_000
const STORE_PAUSES: Backoff = { firstMs: 10, maxMs: 2000 }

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
  readonly #running = new Set<Running>()
  #runningBytes = 0
  #isClosed = false
  #nextBatchAt = -Infinity
  #isReading = false
  #mustRead = false
  #nextReadAt = -Infinity
  #readFailures = 0
  #saves: Promise<unknown> = Promise.resolve()
  #openSaves = 0
  #savedAt = -Infinity
  /** `soon`: the handler has succeeded, or an aggregate has been set aside. */
  #saveNeed: 'none' | 'idle' | 'soon' = 'none'
  #unsavedCommands = 0
  #contentions = 0
  #exclusiveUntil = -Infinity

  constructor(
    private readonly dependencies: WorkerDependencies,
    private readonly listener: WorkerListener,
  ) {
    const { subscription, runtime, types, store } = dependencies
    this.#loop = new WorkLoop(runtime.deadlines, (now) => this.#step(now))
    this.inbox = new Inbox(subscription.ordered, store.share)
    this.ledger = new Ledger(subscription.ordered)
    const { inbox, ledger } = this
    const onChange = (): void => this.#saveSoon()
    this.scheduler = new Scheduler({ subscription, types, runtime, inbox, ledger, maxBytes: store.share, onChange })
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

  /** Starts nothing more for these checkpoints. Each leaves the ledger when its calls have ended and are saved. */
  retire(checkpoints: readonly LocalCheckpoint[]): void {
    const fresh = checkpoints.filter((checkpoint) => !this.scheduler.retiring.has(checkpoint))
    if (fresh.length === 0) return
    for (const checkpoint of fresh) this.scheduler.retiring.add(checkpoint)
    this.inbox.remove(new Set(fresh.map(({ slot }) => slot)))
    this.#saveSoon()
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
    await this.#saves
  }

  #step(now: number): number {
    if (!this.listener.mayWork()) return this.#lose(undefined) ?? Infinity
    const isUrgent = this.listener.isWaitedFor()
    const { unsavedRows } = this.ledger
    const workAt = this.#startWork(now, isUrgent)
    if (this.ledger.unsavedRows > unsavedRows && this.#saveNeed === 'none') this.#saveNeed = 'idle'
    this.#removeRetired()
    return Math.min(workAt, this.#startSave(now, isUrgent), this.#startRead(now, isUrgent))
  }

  /** Each of these three returns when to try again, unless something else happens first. */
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
    if (this.#isClosed || this.#unsavedCommands >= 2 * SAVE_COMMANDS) return Infinity
    if (size === 0) return -Infinity
    if (ordered || this.#runningBytes >= store.share()) return Infinity
    if (concurrency !== undefined) return size < concurrency ? -Infinity : Infinity
    return size > MAX_OVERDUE_BATCHES ? Infinity : [...this.#running].at(-1)!.startedAt + OVERDUE_MS
  }

  #startSave(now: number, isUrgent: boolean): number {
    if (this.#openSaves > 0 || !this.ledger.hasChanges) return Infinity
    const mustHurry = isUrgent || this.isRetiring || this.#unsavedCommands >= SAVE_COMMANDS
    const isNeeded = this.#saveNeed !== 'none'
    const spacingMs =
      this.#saveNeed === 'soon' || this.ledger.unsavedRows > SAVE_COMMANDS ? SPACING_MS : IDLE_SAVE_SPACING_MS
    // While a call runs, its checkpoints move when it ends, or when it is overdue.
    const waitsForCall = this.#saveNeed === 'idle' && this.#running.size > 0
    const saveAt = this.#savedAt + (!isNeeded ? OVERDUE_MS : mustHurry && !waitsForCall ? 0 : spacingMs)
    if (now < saveAt) return saveAt
    void this.#save(undefined, undefined, isUrgent)
    return Infinity
  }

  #startRead(now: number, isUrgent: boolean): number {
    const { inbox } = this
    const isWanted = this.#mustRead || (inbox.hasRoom && (inbox.isBehind || inbox.hasNews))
    if (this.#isReading || !isWanted) return Infinity
    const mustHurry = this.#readFailures === 0 && (isUrgent || inbox.isBehind)
    if (now < this.#nextReadAt && !mustHurry) return this.#nextReadAt
    void this.#read(now)
    return Infinity
  }

  async #read(now: number): Promise<void> {
    const { store, runtime } = this.dependencies
    this.#isReading = true
    this.#mustRead = false
    this.#nextReadAt = now + SPACING_MS
    try {
      await store.fill(this.inbox)
      this.#readFailures = 0
    } catch {
      // The log client has reported it.
      this.#nextReadAt = runtime.clock.now() + backoffMs(runtime.clock, ++this.#readFailures, STORE_PAUSES)
      this.poll()
    }
    this.#isReading = false
    this.wake()
  }

  async #run(work: Work, startedAt: number): Promise<void> {
    const running: Running = { startedAt, work, call: undefined }
    this.#running.add(running)
    const job = work instanceof Job ? work : await this.#load(work).catch((error: unknown) => this.#lose(error))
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
    const { key, store, subscription } = this.dependencies
    const { id, position, lastPosition, checkpoint } = backlog
    const { context, aggregate } = key.kinds[checkpoint.kind]!
    const request = { stream: { service: key.service, context, aggregate, id }, afterPosition: position - 1 }
    const maxRows = backlog.attempts > 0 ? 1 : Math.min(lastPosition - position + 1, MAX_HISTORY_ROWS)
    const maxBytes = Math.ceil(store.share() / 2 / (subscription.concurrency ?? 1))
    const page = await store.query('read a history', () =>
      store.log.store.history!.read(request, { maxRows, maxBytes }),
    )
    if (this.#isClosed) return undefined
    const rows = page.rows
      .filter((row) => row.position <= lastPosition)
      .map((row) => ({ ...row, aggregate, id, order: 0 }))
    if (rows.length === 0)
      throw new Error(`the log no longer has position ${position} of ${context}.${aggregate} "${id}"`)
    return this.listener.mayWork() ? this.scheduler.loaded(backlog, rows) : this.#lose(undefined)
  }

  async #handle(job: Job, running: Running): Promise<void> {
    const { subscription, runtime } = this.dependencies
    const { clock, reporter } = runtime
    const { scheduler } = this
    const span: Span | undefined = reporter.hasStages
      ? reporter.begin({
          name: 'handle',
          subscription: subscription.name,
          events: job.isErasure ? 0 : job.events.length,
          links: job.traces,
        })
      : undefined
    const startedAt = clock.now()
    const call = (running.call = new HandlerCall(this.dependencies, job.events, job.isErasure))
    let end: CallEnd & Partial<FailedWrites> = await (span?.within ? span.within(() => call.run()) : call.run())
    const endedAt = clock.now()
    const write = end.is === 'returned' ? end.write : undefined
    if (end.is === 'returned') scheduler.sizer.noteTransaction(write !== undefined)
    let writingMs = 0
    if (write) [end, writingMs] = await this.#save(job, write, this.listener.isWaitedFor())
    else if (end.is === 'returned' && !this.#isClosed) this.#succeeded(job)
    span?.end(SPAN_ENDS[end.is])
    if (this.#isClosed) return
    const shareOfLimit = Math.max((endedAt - startedAt) / subscription.timeoutMs, writingMs / this.#transactionMs)
    if (end.is === 'returned' || shareOfLimit >= 1) scheduler.sizer.noteDuration(job.commands, shareOfLimit)
    if (end.is !== 'failed') return
    if (!end.isContention) return scheduler.failed(job, end.error)
    this.#exclusiveUntil = clock.now() + EXCLUSIVE_MS
    scheduler.putBack(job, backoffMs(clock, ++this.#contentions, STORE_PAUSES))
  }

  #succeeded(job: Job): void {
    this.scheduler.succeeded(job)
    this.listener.onHandled(job.isErasure ? 0 : job.events.length)
    this.#unsavedCommands += job.commands
    this.#contentions = 0
    this.#saveNeed = 'soon'
  }

  #saveSoon(): void {
    this.#saveNeed = 'soon'
    this.wake()
  }

  get #transactionMs(): number {
    const { subscription, store } = this.dependencies
    return Math.min(subscription.timeoutMs, store.log.limits.storeTimeoutMs)
  }

  /** Saves run one after another. With a job, that counts as handled if the save commits together with its writes. */
  #save(job: Job | undefined, write: Write | undefined, isUrgent: boolean): Promise<[CallEnd, writingMs: number]> {
    const { store, runtime } = this.dependencies
    const commit = async (): Promise<[CallEnd, number]> => {
      const startedAt = runtime.clock.now()
      const end = await this.#commit(job, write).catch((error: unknown) => this.#lose(error))
      this.#openSaves--
      this.wake()
      return [end ?? { is: 'abandoned' }, runtime.clock.now() - startedAt]
    }
    const save = (): Promise<[CallEnd, number]> => store.inTurn(commit, isUrgent)
    const saved = this.#openSaves++ === 0 ? save() : this.#saves.then(save)
    this.#saves = saved
    return saved
  }

  async #commit(job: Job | undefined, run: Write | undefined): Promise<CallEnd | undefined> {
    const { key, store, subscription, runtime } = this.dependencies
    const { ledger, scheduler } = this
    if (this.#isClosed) return undefined
    const now = (this.#savedAt = runtime.clock.now())
    const commands = this.#unsavedCommands
    const isIsolating = !subscription.ordered && !scheduler.isInOutage && !this.isRetiring
    this.#saveNeed = 'none'
    // The checkpoint of an aggregate that is set aside may have nothing else to save.
    for (const { checkpoint } of job?.ends.keys() ?? []) checkpoint.noteChange()
    const save = ledger.prepare({
      stamp: newStamp(runtime.clock),
      positionOf: job ? (backlog) => job.ends.get(backlog) ?? backlog.position : (backlog) => backlog.position,
      overdueBefore: isIsolating ? now - OVERDUE_MS : -Infinity,
    })
    if (save) {
      const writes = run && { run, timeoutMs: this.#transactionMs, isExclusive: now < this.#exclusiveUntil }
      const commit = (): ReturnType<StoreAccess['checkpoints']['commit']> =>
        store.checkpoints.commit(key, save.change, writes)
      const outcome = await store.log.call('save a checkpoint', commit, writes?.timeoutMs)
      if (outcome === 'stale') return this.#lose(undefined)
      if (outcome !== 'committed') {
        if (commands > 0) this.#saveNeed = 'soon'
        return { is: 'failed', ...outcome }
      }
      if (job && !this.#isClosed) this.#succeeded(job)
      ledger.apply(save)
      this.listener.onCommitted()
      for (const { checkpoint } of save.moves) this.listener.onSaved(checkpoint)
    }
    this.#unsavedCommands -= commands + (job?.commands ?? 0)
    return { is: 'returned', write: undefined }
  }

  #removeRetired(): void {
    const { ledger, scheduler } = this
    if (!this.isRetiring || this.#openSaves > 0) return
    const backlogs = [...this.#running].flatMap(({ work }) => (work instanceof Job ? [...work.ends.keys()] : [work]))
    const busy = new Set(backlogs.map(({ checkpoint }) => checkpoint))
    const idle = [...scheduler.retiring].filter((checkpoint) => !busy.has(checkpoint))
    const saved = idle.filter(({ changes, savedChanges }) => changes === savedChanges)
    if (saved.length < idle.length) this.#saveNeed = 'soon'
    for (const checkpoint of saved) {
      ledger.remove(checkpoint)
      scheduler.forget(checkpoint)
    }
    if (saved.length > 0) this.listener.onRetired()
  }

  #lose(error: unknown): undefined {
    if (this.#isClosed) return
    void this.close()
    this.listener.onLost(error)
  }
}

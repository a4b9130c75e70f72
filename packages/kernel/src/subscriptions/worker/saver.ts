import { backoffMs, type Backoff } from '@wow/cluster-core/toolkit'
import type { Runtime } from '../../log/log-client.ts'
import { newStamp } from '../../log/rows.ts'
import type { CheckpointChange, FailedWrites, JoinedWrites, SubscriptionKey } from '../../ports/checkpoint-store.ts'
import type { Write } from './handler-call.ts'
import type { Job } from './job.ts'
import type { Ledger, Save } from './ledger.ts'
import type { StoreAccess } from './store-access.ts'

/** Unless a caller waits, reads, saves and partly filled batches start this far apart, since much of their cost is fixed. */
export const SPACING_MS = 50
/** Large saves are spaced so that they take this share of the time. Those that pass only rows of no concern wait longest. */
const SAVING_SHARE = 0.05
const LONGEST_SPACING_MS = 250
/** Unless the subscription is ordered, a call that takes longer holds up neither its checkpoints nor other batches. */
export const OVERDUE_MS = 500
export const STORE_PAUSES: Backoff = { firstMs: 10, maxMs: 2000 }
/** So many handled commands are saved at once. At twice as many the handler waits, which bounds what a crash repeats. */
const SAVE_COMMANDS = 2500
const MAX_SENDS = 8
/** After a deadlock, this node's transactions run alone for so long. */
const EXCLUSIVE_MS = 60_000

export interface SaverListener {
  /** Whether checkpoints may move past calls that are overdue. */
  mayPassSlowCalls(): boolean
  /** The save has committed, and the job's writes with it. The ledger has yet to apply it. */
  onCommitting(job: Job): void
  onSaved(save: Save): void
  /** This node no longer knows what the store has. */
  onLost(error: unknown): void
  onIdle(): void
}

export interface Situation {
  readonly isUrgent: boolean
  readonly isCallRunning: boolean
  readonly hasMoreRows: boolean
}

/** `lost` means that it is unknown or too late. */
export type SaveEnd = { readonly outcome: 'committed' | 'lost' | FailedWrites; readonly tookMs: number }

/** Stores a ledger's changes, one save at a time. */
export class Saver {
  readonly transactionMs: number
  #saves: Promise<unknown> = Promise.resolve()
  #openSaves = 0
  #savedAt = -Infinity
  #lastSaveMs = 0
  #need: 'none' | 'idle' | 'soon' = 'none'
  #unsavedCommands = 0
  #exclusiveUntil = -Infinity
  #isClosed = false

  constructor(
    private readonly dependencies: {
      readonly key: SubscriptionKey
      readonly store: StoreAccess
      readonly runtime: Runtime
      readonly subscription: { readonly timeoutMs: number }
    },
    private readonly ledger: Ledger,
    private readonly listener: SaverListener,
  ) {
    this.transactionMs = Math.min(dependencies.subscription.timeoutMs, dependencies.store.log.limits.storeTimeoutMs)
  }

  get isSaving(): boolean {
    return this.#openSaves > 0
  }

  get isFarBehind(): boolean {
    return this.#unsavedCommands >= 2 * SAVE_COMMANDS
  }

  /** The handler has succeeded for so many commands, or an aggregate's entry has changed. */
  noteProgress(commands: number): void {
    this.#unsavedCommands += commands
    this.#need = 'soon'
  }

  noteRowsTaken(): void {
    if (this.#need === 'none') this.#need = 'idle'
  }

  /** Starts a save without writes if one is due. Returns when to try again, unless something else happens first. */
  saveIfDue(now: number, situation: Situation): number {
    if (this.isSaving || !this.ledger.hasChanges) return Infinity
    const saveAt = this.#savedAt + this.#spacingMs(situation)
    if (now < saveAt) return saveAt
    void this.save(undefined, undefined, situation.isUrgent)
    return Infinity
  }

  /** With a job, that counts as handled if the save commits together with its writes. It never rejects. */
  save(job: Job | undefined, write: Write | undefined, isUrgent: boolean): Promise<SaveEnd> {
    const { store, runtime } = this.dependencies
    const commit = async (): Promise<SaveEnd> => {
      const startedAt = runtime.clock.now()
      const outcome = await this.#commit(job, write).catch((error: unknown) => this.#lose(error))
      this.#lastSaveMs = runtime.clock.now() - startedAt
      this.#openSaves--
      this.listener.onIdle()
      return { outcome, tookMs: this.#lastSaveMs }
    }
    const save = (): Promise<SaveEnd> => store.inTurn(commit, isUrgent)
    const saved = this.#openSaves++ === 0 ? save() : this.#saves.then(save)
    this.#saves = saved
    return saved
  }

  /** Resolves when the store has answered the saves under way. */
  async close(): Promise<void> {
    this.#isClosed = true
    await this.#saves
  }

  #spacingMs({ isUrgent, isCallRunning, hasMoreRows }: Situation): number {
    if (this.#need === 'none') return OVERDUE_MS
    // While a call runs, its checkpoints move when it ends, or when it is overdue.
    const waitsForCall = this.#need === 'idle' && isCallRunning
    if ((isUrgent || this.#unsavedCommands >= SAVE_COMMANDS) && !waitsForCall) return 0
    if (this.#need === 'idle' && this.ledger.unsavedRows < SAVE_COMMANDS) return LONGEST_SPACING_MS
    if (!isCallRunning && !hasMoreRows) return SPACING_MS
    return Math.min(Math.max(SPACING_MS, this.#lastSaveMs / SAVING_SHARE), LONGEST_SPACING_MS)
  }

  async #commit(job: Job | undefined, run: Write | undefined): Promise<SaveEnd['outcome']> {
    const { clock } = this.dependencies.runtime
    const { ledger, listener } = this
    if (this.#isClosed) return 'lost'
    const now = (this.#savedAt = clock.now())
    const commands = this.#unsavedCommands
    this.#need = 'none'
    // The checkpoint of an aggregate that is set aside may have nothing else to save.
    for (const { checkpoint } of job?.ends.keys() ?? []) checkpoint.noteChange()
    const save = ledger.prepare({
      stamp: newStamp(clock),
      positionOf: job ? (backlog) => job.ends.get(backlog) ?? backlog.position : (backlog) => backlog.position,
      overdueBefore: listener.mayPassSlowCalls() ? now - OVERDUE_MS : -Infinity,
    })
    if (save) {
      const writes = run && { run, timeoutMs: this.transactionMs, isExclusive: now < this.#exclusiveUntil }
      const outcome = await (writes ? this.#send(save.change, writes) : this.#sendUntilAnswered(save.change))
      if (outcome === 'stale') return this.#lose(undefined)
      if (outcome !== 'committed') {
        if (commands > 0) this.#need = 'soon'
        if (outcome.isContention) this.#exclusiveUntil = clock.now() + EXCLUSIVE_MS
        return outcome
      }
      if (job) listener.onCommitting(job)
      ledger.apply(save)
      listener.onSaved(save)
    }
    this.#unsavedCommands -= commands
    return 'committed'
  }

  #send(change: CheckpointChange, writes?: JoinedWrites): Promise<'committed' | 'stale' | FailedWrites> {
    const { store, key } = this.dependencies
    return store.log.call('save a checkpoint', () => store.checkpoints.commit(key, change, writes), writes?.timeoutMs)
  }

  /** Giving up would abort every call under way, so a save without writes is sent again. Its stamp shows if it has landed. */
  async #sendUntilAnswered(change: CheckpointChange): Promise<'committed' | 'stale' | FailedWrites> {
    const { store, key, runtime } = this.dependencies
    const { kind, partition } = change.checkpoints[0]!
    for (let sends = 1; ; sends++) {
      try {
        const outcome = await this.#send(change)
        if (outcome !== 'stale' || sends === 1) return outcome
        const request = { partitions: [partition], ids: [] }
        const { checkpoints } = await store.log.call('read checkpoints', () => store.checkpoints.read(key, request))
        return checkpoints.some((stored) => stored.kind === kind && stored.stamp === change.stamp)
          ? 'committed'
          : 'stale'
      } catch (error) {
        if (sends < MAX_SENDS && !this.#isClosed)
          await runtime.deadlines.sleep(backoffMs(runtime.clock, sends, STORE_PAUSES))
        if (sends >= MAX_SENDS || this.#isClosed) throw error
      }
    }
  }

  #lose(error: unknown): 'lost' {
    this.listener.onLost(error)
    return 'lost'
  }
}

import { detached } from '@wow/cluster-core/internal'
import { CallLimiter } from '../../log/call-limiter.ts'
import type { LogClient, Runtime } from '../../log/log-client.ts'
import type { CheckpointStore } from '../../ports/checkpoint-store.ts'
import type { Page, PageLimits, StoredRow, StreamName } from '../../ports/rows.ts'
import type { Inbox, KeyedRequest } from './inbox.ts'

const DEFAULT_OPEN_CALLS = 4
/** The node's budget for rows that wait for handlers, in units of `maxBatchBytes`. One worker gets at most half. */
const BUDGET_BATCHES = 4

/**
 * How all the subscriptions of a node use the store. Commands go first: subscriptions have one read of the feed and a few
 * other calls open at a time, and share one budget of memory. The log must have the ports `checkpoints`, `feed` and `history`.
 */
export class StoreAccess {
  readonly checkpoints: CheckpointStore
  readonly #calls: CallLimiter
  readonly #waitingReads = new Map<Inbox, PromiseWithResolvers<void>>()
  #isReading = false

  constructor(
    readonly log: LogClient,
    private readonly runtime: Runtime,
    private readonly service: string,
    private readonly countWorkers: () => number,
  ) {
    this.checkpoints = log.store.checkpoints!
    this.#calls = new CallLimiter(log.store.checkpoints?.maxOpenCalls ?? DEFAULT_OPEN_CALLS)
  }

  /** One worker's share of the budget, in bytes. */
  readonly share = (): number => (BUDGET_BATCHES * this.log.limits.maxBatchBytes) / Math.max(this.countWorkers(), 2)

  /** Runs the task, which calls the store, when its turn comes. An urgent one goes to the front. */
  inTurn<T>(task: () => Promise<T>, isUrgent = false): Promise<T> {
    return this.#calls.inTurn(task, isUrgent)
  }

  /** Like `LogClient.query`, in turn. */
  query<T>(action: string, query: () => Promise<T>): Promise<T> {
    return this.inTurn(() => this.log.query(action, query))
  }

  /** A page of an aggregate's rows from that position on, or nothing if the log cannot be read. */
  readHistory(stream: StreamName, position: number, limits: PageLimits): Promise<Page<StoredRow> | undefined> {
    const read = (): Promise<Page<StoredRow>> =>
      this.log.store.history!.read({ stream, afterPosition: position - 1 }, limits)
    return this.query('read a history', read).catch(() => undefined)
  }

  /** Reads one page into the inbox. */
  fill(inbox: Inbox): Promise<void> {
    const read = Promise.withResolvers<void>()
    this.#waitingReads.set(inbox, read)
    if (!this.#isReading) this.runtime.clock.defer(() => detached(() => void this.#readAll()))
    this.#isReading = true
    return read.promise
  }

  async #readAll(): Promise<void> {
    for (const [first] of this.#waitingReads) {
      // Inboxes that are at the end of the log want nearly the same rows, so one read serves them all.
      const isLive = (inbox: Inbox): boolean => !inbox.isBehind && inbox.hasRoom
      const inboxes = isLive(first) ? [...this.#waitingReads.keys()].filter(isLive) : [first]
      const reads = inboxes.map((inbox) => this.#waitingReads.get(inbox)!)
      for (const inbox of inboxes) this.#waitingReads.delete(inbox)
      await this.#read(inboxes).then(
        () => reads.forEach(({ resolve }) => resolve()),
        (error: unknown) => reads.forEach(({ reject }) => reject(error)),
      )
    }
    this.#isReading = false
  }

  async #read(inboxes: readonly Inbox[]): Promise<void> {
    const { log, service } = this
    const requests: KeyedRequest[] = []
    const indexByKey = new Map<string, number>()
    for (const inbox of inboxes) {
      for (const request of inbox.beginRead()) {
        const index = indexByKey.get(request.key)
        if (index === undefined) indexByKey.set(request.key, requests.push(request) - 1)
        else requests[index] = merge(requests[index]!, request)
      }
    }
    if (requests.length === 0 || log.isStopping) return
    const pages = await log.call('read partitions', () =>
      log.store.feed!.read(service, requests, inboxes[0]!.pageBytes),
    )
    for (const inbox of inboxes) {
      inbox.endRead((key) => {
        const index = indexByKey.get(key)
        if (index === undefined) return undefined
        const { rows, rest } = pages[index]!
        return { rows, rest, afterOffset: requests[index]!.afterOffset }
      })
    }
  }
}

function merge(a: KeyedRequest, b: KeyedRequest): KeyedRequest {
  if (a.afterOffset <= b.afterOffset && a.maxRows >= b.maxRows) return a
  return { ...a, afterOffset: Math.min(a.afterOffset, b.afterOffset), maxRows: Math.max(a.maxRows, b.maxRows) }
}

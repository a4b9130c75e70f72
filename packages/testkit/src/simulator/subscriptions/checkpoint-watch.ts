import type { CheckpointStore, SetAside, SubscriptionKey } from '@wow/kernel'
import type { SetAsideRecord, SubscriptionHistory } from '../../history/deliveries.ts'
import { keyOf } from '../../history/history.ts'
import type { Journal } from '../journal.ts'

/** Makes the store record claims, skips and what is set aside, whether or not a node hears the answer to its call. */
export class CheckpointWatch {
  /** By subscription and aggregate, the entries that the store has. */
  readonly #entries = new Map<string, Map<string, SetAsideRecord>>()

  constructor(
    store: CheckpointStore,
    /** Gives nothing for the reaction that runs a schedule. */
    private readonly historyOf: (name: string) => SubscriptionHistory | undefined,
    private readonly journal: Journal,
  ) {
    const [claim, commit, rewind] = [store.claim.bind(store), store.commit.bind(store), store.rewind.bind(store)]
    const [resume, skip] = [store.resume.bind(store), store.skip.bind(store)]
    store.claim = (key, request) => {
      const text = `${request.node} claims ${request.wanted.length} checkpoints of ${key.name}`
      const at = journal.note('store', text)
      historyOf(key.name)?.claims.push(at)
      return claim(key, request)
    }
    store.commit = async (key, change, writes) => {
      const outcome = await commit(key, change, writes)
      if (outcome === 'stale') {
        journal.note('store', `refuses a stale save of ${key.name}`)
        journal.count('subscriptions', 'stale commit')
      }
      if (outcome !== 'committed') return outcome
      for (const entry of change.caughtUp) this.#set(key.name, aggregateKey(key, entry), undefined)
      for (const entry of change.setAside) this.#setAside(key, entry)
      return outcome
    }
    store.resume = async (key, id) => {
      const count = await resume(key, id)
      journal.count('subscriptions', 'resumed', count)
      for (const [aggregate, entry] of this.#entriesOf(key.name))
        if (entry.parked && (id === undefined || aggregate.endsWith(`\0${id}`)))
          this.#set(key.name, aggregate, { ...entry, parked: false })
      return count
    }
    store.skip = async (key, parked, next) => {
      if (!(await skip(key, parked, next))) return false
      const [aggregate, { position }] = [aggregateKey(key, parked), parked]
      const at = journal.note('store', `${key.name} skips at row ${position} of ${parked.id}`)
      const index = historyOf(key.name)?.subscription.concurrency === undefined ? undefined : parked.index
      historyOf(key.name)?.skips.push({ key: aggregate, position, index, at })
      journal.count('subscriptions', 'skipped')
      this.#set(key.name, aggregate, { position: next.position, parked: false, hasFailed: false })
      return true
    }
    store.rewind = async (key, ...rest) => {
      const outcome = await rewind(key, ...rest)
      if (outcome === 'committed') this.#clear(key.name)
      return outcome
    }
  }

  /** For a copy of the store. The returned function is for the moment at which that copy is put back. */
  backUp(): () => void {
    const copy = Array.from(this.#entries, ([name, entries]) => ({ name, entries: [...entries] }))
    return () => {
      for (const name of this.#entries.keys()) this.#clear(name)
      for (const { name, entries } of copy) for (const [key, entry] of entries) this.#set(name, key, entry)
    }
  }

  #setAside(key: SubscriptionKey, entry: SetAside): void {
    const { position, parked, attempts, error } = entry
    const hasFailed = attempts > 0 || error !== null
    if (error?.includes('does not know')) this.journal.count('revisions', 'kept for newer code')
    this.journal.count('subscriptions', parked ? 'parked' : hasFailed ? 'set aside' : 'passed while slow')
    this.#set(key.name, aggregateKey(key, entry), { position, parked, hasFailed })
  }

  #set(name: string, key: string, entry: Omit<SetAsideRecord, 'key' | 'startedAt'> | undefined): void {
    const entries = this.#entriesOf(name)
    const subject = key.split('\0').slice(1).join(' ')
    const change = entry
      ? `${entry.parked ? 'parks' : 'sets aside'} ${subject} at row ${entry.position}`
      : `lets ${subject} go on`
    const at = this.journal.note('store', `${name} ${change}`)
    if (entries.has(key)) entries.get(key)!.endedAt = at
    if (entry === undefined) return void entries.delete(key)
    const record = { position: entry.position, parked: entry.parked, hasFailed: entry.hasFailed, key, startedAt: at }
    entries.set(key, record)
    this.historyOf(name)?.setAside.push(record)
  }

  #clear(name: string): void {
    for (const key of this.#entriesOf(name).keys()) this.#set(name, key, undefined)
  }

  #entriesOf(name: string): Map<string, SetAsideRecord> {
    return this.#entries.get(name) ?? this.#entries.set(name, new Map()).get(name)!
  }
}

function aggregateKey({ kinds }: SubscriptionKey, { kind, id }: Pick<SetAside, 'kind' | 'id'>): string {
  return keyOf({ ...kinds[kind]!, id })
}

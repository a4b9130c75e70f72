import type { CheckpointStore } from '@wow/kernel'
import type { SubscriptionHistory } from '../../history/deliveries.ts'
import type { Journal } from '../journal.ts'

/** Makes the store record what is parked and when, whether or not a node hears the answer to its call. */
export function watchCheckpoints(
  store: CheckpointStore,
  historyOf: (name: string) => SubscriptionHistory,
  journal: Journal,
): void {
  const [commit, resume, rewind] = [store.commit.bind(store), store.resume.bind(store), store.rewind.bind(store)]

  function unpark(name: string, id?: string): void {
    for (const parking of historyOf(name).parkings) {
      if (parking.id === (id ?? parking.id))
        parking.endedAt ??= journal.note('store', `${name} lets ${parking.id} go on`)
    }
  }

  store.commit = async (key, change, writes) => {
    const outcome = await commit(key, change, writes)
    if (outcome === 'stale') journal.count('subscriptions', 'stale commit')
    if (outcome !== 'committed') return outcome
    for (const id of change.caughtUp) unpark(key.name, id)
    for (const { id, position, parked, error } of change.setAside) {
      if (!parked) unpark(key.name, id)
      if (error?.includes('does not know')) journal.count('revisions', 'kept for newer code')
      const startedAt = journal.note('store', `${key.name} ${parked ? 'parks' : 'sets aside'} ${id} at row ${position}`)
      journal.count('subscriptions', parked ? 'parked' : 'set aside')
      if (parked) historyOf(key.name).parkings.push({ id, position, startedAt })
    }
    return outcome
  }
  store.resume = async (key, id) => {
    const count = await resume(key, id)
    journal.count('subscriptions', 'resumed', count)
    unpark(key.name, id)
    return count
  }
  store.rewind = async (key, writes) => {
    const outcome = await rewind(key, writes)
    if (outcome === 'committed') unpark(key.name)
    return outcome
  }
}

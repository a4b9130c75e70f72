import { quote } from '@wow/cluster-core/toolkit'
import type { CheckpointStore, SetAside, Subscription, SubscriptionStatus } from '@wow/kernel'

/** What a subscription has not handled. */
export interface Backlog {
  /** All that is left waits for `resume` or `skip`, so more time would not help. */
  readonly isOnlyParked: boolean
  readonly description: string
}

/**
 * Undefined if the subscription has caught up. It goes by the stored checkpoints, which pass an event only after its
 * handler has ended. `statuses` are those of the nodes, which alone know the error of a handler that always fails.
 */
export async function backlogOf(
  { name, aggregates }: Subscription,
  stored: { readonly service: string; readonly checkpoints: CheckpointStore },
  statuses: readonly SubscriptionStatus[],
): Promise<Backlog | undefined> {
  const kinds = aggregates.map(({ context, name: aggregate }) => ({ context, aggregate }))
  const { checkpoints, setAside } = await stored.checkpoints.read({ service: stored.service, name, kinds }, {})
  const subject = `The subscription "${name}"`
  const kindText = (kind: number): string => `${kinds[kind]!.context}.${kinds[kind]!.aggregate}`
  const failureText = ({ kind, id, position, error }: SetAside): string =>
    `${kindText(kind)} ${quote(id)} at position ${position}: ${error ?? 'the error was erased with the aggregate'}`

  const missing = kinds.findIndex((_, kind) => !checkpoints.some((checkpoint) => checkpoint.kind === kind))
  if (missing >= 0) {
    const description = `${subject} has no checkpoints for ${kindText(missing)}. Rebuild it, or give it a new name.`
    return { isOnlyParked: false, description }
  }

  const parked = setAside.find((entry) => entry.parked)
  const waiting = setAside.filter((entry) => !entry.parked && entry.position <= entry.lastPosition)
  const isOnlyParked = waiting.length === 0 && checkpoints.every(({ offset, lastOffset }) => offset >= lastOffset)
  if (parked) return { isOnlyParked, description: `${subject} has parked ${failureText(parked)}` }
  if (isOnlyParked) return undefined

  const failing = waiting.find(({ error }) => error !== null)
  if (failing) return { isOnlyParked, description: `${subject} keeps failing on ${failureText(failing)}` }
  const error = statuses.find((status) => status.name === name && status.error !== null)?.error
  const description = error
    ? `${subject} keeps failing: ${error}`
    : `${subject} has not caught up. Its handler may hang or wait for real I/O, or reactions may trigger each other without end.`
  return { isOnlyParked, description }
}

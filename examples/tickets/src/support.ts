import type { Caller } from '@wow/kernel'
import type { Show } from './show.ts'

export interface OrderKey {
  readonly showId: string
  readonly order: string
}

export interface OrderStory {
  /** `OK`, the code of a rejection, or `not-found`, which proves nothing while the buyer is still trying. */
  readonly answer: string
  /** The order's events, oldest first. */
  readonly steps: { readonly type: string; readonly time: string }[]
}

/** What became of an order. It only reads the log, so it works with no node running. */
export async function storyOf(caller: Caller, show: Show, { showId, order }: OrderKey): Promise<OrderStory> {
  const ref = caller.ref(show, showId)
  const outcome = await ref.outcome(order)
  if (outcome.status === 'not-found') return { answer: outcome.status, steps: [] }
  if (outcome.status !== 'committed') return { answer: outcome.code, steps: [] }

  const steps = []
  for await (const { events, time } of ref.history({ after: outcome.position - 1 })) {
    for (const { type, data } of events) {
      if ((data as { order?: string }).order === order) steps.push({ type, time: new Date(time).toISOString() })
    }
    // Reserved, and then sold or released: nothing follows that.
    if (steps.length === 2) break
  }
  return { answer: outcome.code, steps }
}

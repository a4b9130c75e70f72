import { defineAggregate } from '@wow/kernel'
import { account } from 'bank'
import { z } from 'zod'

const named = z.object({ name: z.string() })
/** The serial number tells a timer from the one that replaces it. */
const numbered = named.extend({ serial: z.int() })
const timed = numbered.extend({ dueAt: z.int() })

export type AlarmEvent =
  | { readonly type: 'set'; readonly data: z.infer<typeof timed> }
  | { readonly type: 'cancelled'; readonly data: z.infer<typeof named> }
  | { readonly type: 'fired'; readonly data: z.infer<typeof numbered> }

/**
 * It has no state and accepts everything, so that a wrong firing reaches the log. It is in the bank's context, so it
 * has the same partitions and owners as the accounts.
 */
export const alarm = defineAggregate({
  context: account.context,
  name: 'alarm',
  initialState: () => ({}),
  commands: { set: timed, cancel: named, fire: numbered },
  events: { set: timed, cancelled: named, fired: numbered },
  evolve: (state) => state,
  decide: {
    set(_state, data, { timers }) {
      const { name, serial, dueAt } = data
      timers.set(name, 'fire', { name, serial }, { at: dueAt })
      return [{ type: 'set', data }]
    },
    cancel(_state, data, { timers }) {
      timers.cancel(data.name)
      return [{ type: 'cancelled', data }]
    },
    fire: (_state, data) => [{ type: 'fired', data }],
  },
})

export interface AlarmCommand {
  readonly aggregate: 'alarm'
  readonly id: string
  readonly type: 'set' | 'cancel'
  readonly body: z.infer<typeof timed> | z.infer<typeof named>
  readonly requestId: string
}

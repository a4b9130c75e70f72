import { defineAggregate } from '@wow/kernel'
import { z } from 'zod'
import { depositSchema } from '../durable/work.ts'

/** Longer than any run. */
export const FAR_MS: number = 24 * 60 * 60_000

const timersSchema = z.array(z.object({ name: z.string(), dueAt: z.int(), body: depositSchema }))

export type TimerAccount = ReturnType<typeof defineTimerAccount>

/** Only deposits have events, so the version counts them. `onFire` is called as the decide of a timer's deposit starts. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- inferring this type is the point of defineAggregate
export function defineTimerAccount(onFire?: (requestId: string, dueAt: number) => void) {
  return defineAggregate({
    context: 'bank',
    name: 'account',
    initialState: () => ({ balance: 0, deposits: 0 }),
    commands: { deposit: depositSchema, depositAndToggle: depositSchema, schedule: timersSchema },
    events: { deposited: depositSchema },
    evolve: ({ balance, deposits }, { data }) => ({ balance: balance + data.amount, deposits: deposits + 1 }),
    decide: {
      deposit(_state, data, { requestId, timer }) {
        if (timer) onFire?.(requestId, timer.dueAt)
        return [{ type: 'deposited', data }]
      },
      depositAndToggle({ deposits }, data, { timers }) {
        if (deposits % 2 === 0) timers.set('again', 'deposit', data, { afterMs: FAR_MS })
        else timers.cancel('again')
        return [{ type: 'deposited', data }]
      },
      schedule(_state, wanted, { timers }) {
        for (const { name, dueAt, body } of wanted) timers.set(name, 'deposit', body, { at: dueAt })
        return []
      },
    },
  })
}

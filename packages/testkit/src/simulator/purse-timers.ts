// The purse's commands that set and cancel timers. Its timers send the purse's other commands.
import { accept, reject, type DecideContext, type Decision, type Timing } from '@wow/kernel'
import { z } from 'zod'
import type { Dice } from './dice.ts'

const TIMINGS = {
  after: (ms) => ({ afterMs: ms }),
  at: (ms, now) => ({ at: new Date(now + ms - 200) }),
  every: (ms) => ({ everyMs: 400 + ms }),
  cron: () => ({ cron: '*/2 * * * * *' }),
} satisfies Record<string, (ms: number, now: number) => Timing>

const SENT = ['put', 'take', 'earn', 'fumble', 'snooze'] as const

const plan = z.object({
  name: z.string(),
  sends: z.enum(SENT),
  timing: z.enum(['after', 'at', 'every', 'cron']),
  ms: z.int(),
})
type TimerPlan = z.output<typeof plan>

export const timerCommands = { plan, planWithIo: plan, unplan: z.string(), snooze: z.object({ amount: z.int() }) }

type Rule<Body, Made = Decision<never>> = (state: { coins: number }, body: Body, context: DecideContext) => Made

interface TimerRules {
  readonly plan: Rule<TimerPlan>
  readonly planWithIo: { readonly io: Rule<TimerPlan, Promise<Decision<never>>> }
  readonly unplan: Rule<string>
  readonly snooze: Rule<{ amount: number }>
}

/** `put` gives the command that adds coins, whose shape depends on the revision. */
export function timerRulesWith(put: (coins: number) => readonly [type: string, body: unknown]): TimerRules {
  const setTimer: Rule<TimerPlan> = ({ coins }, { name, sends, timing, ms }, { timers, now }) => {
    const amount = 1 + (coins % 9)
    const [type, body] = sends === 'put' ? put(amount) : [sends, { amount }]
    timers.set(name, type, body, TIMINGS[timing](ms, now))
    // A rejection must leave no timer.
    return coins % 7 === 6 ? reject('not-now') : accept([], coins)
  }
  return {
    plan: setTimer,
    planWithIo: { io: async (...args) => setTimer(...args) },
    unplan(_state, name, { timers }) {
      timers.cancel(name)
      return []
    },
    /** Cancels or replaces the timer that sent it. */
    snooze({ coins }, { amount }, { timers, timer }) {
      if (coins % 2 === 0) timers.cancel(timer!.name)
      else timers.set(timer!.name, 'take', { amount }, { afterMs: 10 * amount })
      return accept([], timer!.dueAt)
    },
  }
}

/** Few names and short times, so that cancels and replacements race with firings. */
export function timerCommand(dice: Dice): { readonly type: string; readonly body: unknown } {
  const name = dice.pick(['a', 'a', 'b', 'c'])
  if (dice.chance(0.3)) return { type: 'unplan', body: name }
  const body: TimerPlan = {
    name,
    sends: dice.pick(['put', 'put', ...SENT]),
    timing: dice.pick(['after', 'after', 'after', 'after', 'after', 'at', 'every', 'cron']),
    ms: dice.between(0, dice.chance(0.03) ? 86_400_000 : dice.pick([10, 300, 3000])),
  }
  return { type: dice.chance(0.15) ? 'planWithIo' : 'plan', body }
}

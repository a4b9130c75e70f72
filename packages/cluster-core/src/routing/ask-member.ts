import type { Command } from '../command.ts'
import type { Member } from '../ports/lease-store.ts'
import type { Runtime } from '../runtime.ts'
import type { TIMED_OUT } from '../time/deadline-queue.ts'
import { Budget } from './budget.ts'
import { Forwarding, type Fate } from './forwarding.ts'

/** Sends a request of a kind that the member's receiver answers by itself. It never rejects. */
export function askMember(
  runtime: Runtime,
  member: Member,
  kind: string,
  timeoutMs: number,
): Promise<Fate | typeof TIMED_OUT> {
  const command = { context: '', aggregate: '', id: '', kind } as Command
  const deadline = runtime.clock.now() + timeoutMs
  const call = { command, bytes: 0, partition: 0, deadline, signal: undefined, extras: undefined, answer() {} }
  const { promise, resolve } = Promise.withResolvers<Fate>()
  new Forwarding({ runtime, afterForward: (_call, _to, fate) => resolve(fate) }, call, member, new Budget(1, 0)).start()
  return runtime.deadlines.within(deadline, promise)
}

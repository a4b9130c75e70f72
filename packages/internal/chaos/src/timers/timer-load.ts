import { setTimeout as sleep } from 'node:timers/promises'
import type { SendRecord } from '@wow/testkit'
import { sendUntilFinal, type BankCommand } from 'demo'
import { arriveDuring } from '../arrivals.ts'
import type { Arena } from '../scenario.ts'
import { alarm, type AlarmCommand } from './alarm.ts'

const TIMERS_PER_SECOND = 30
// The lengths of these cycles share no factor, so that their values meet in every combination.
const ALARMS = 47
/** Both within and beyond the 1.5 s for which a node keeps timers in memory. */
const DELAYS_MS = [100, 400, 1000, 2000, 3000]
const FOLLOW_UPS = ['none', 'replace', 'cancel'] as const
/** When the follow-up is sent: well before the due time, or so close to it that it races with the firing. */
const LEADS_MS = [(delayMs: number): number => delayMs / 2, (): number => 2]

type Nodes = Pick<Arena, 'cluster' | 'signal'>

/** Sets, replaces and cancels timers until `during` ends, and then waits for a final answer to each command. */
export async function underTimerLoad<Value>(
  arena: Nodes,
  during: () => Promise<Value>,
): Promise<{ seen: Value; sends: SendRecord[] }> {
  const { signal } = arena
  const start = (turn: number): Promise<SendRecord[]> => useTimer(arena, turn)
  const { seen, results } = await arriveDuring(during, { perSecond: TIMERS_PER_SECOND, signal, start })
  return { seen, sends: results.flat() }
}

async function useTimer(arena: Nodes, turn: number): Promise<SendRecord[]> {
  const pick = <Item>(items: readonly Item[]): Item => items[turn % items.length]!
  const [id, name, delayMs, followUp] = [`alarm-${turn % ALARMS}`, `timer-${turn}`, pick(DELAYS_MS), pick(FOLLOW_UPS)]
  const send = (type: AlarmCommand['type'], body: AlarmCommand['body'], step: string): Promise<SendRecord> =>
    sendToAlarm(arena, { aggregate: 'alarm', id, type, body, requestId: `${step}-${name}` }, turn)

  const dueAt = Date.now() + delayMs
  const first = await send('set', { name, serial: 1, dueAt }, 'set')
  if (followUp === 'none') return [first]
  await sleep(Math.max(dueAt - pick(LEADS_MS)(delayMs) - Date.now(), 0))
  const second =
    followUp === 'cancel'
      ? send('cancel', { name }, followUp)
      : send('set', { name, serial: 2, dueAt: Date.now() + delayMs }, followUp)
  return [first, await second]
}

async function sendToAlarm({ cluster, signal }: Nodes, command: AlarmCommand, turn: number): Promise<SendRecord> {
  const startedAt = performance.now()
  const delivery = { targets: () => cluster.live, signal, turn, onAttempt() {} }
  // The command is only passed on, and these nodes' `send` takes both kinds.
  const result = await sendUntilFinal(command as unknown as BankCommand, delivery)
  return { ...command, context: alarm.context, retried: true, result, startedAt, endedAt: performance.now() }
}

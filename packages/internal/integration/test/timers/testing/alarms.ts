import type { Notice } from '@wow/cluster-core'
import { defineAggregate, reject, retryLater, type DecideContext, type Timing } from '@wow/kernel'
import { testCluster, type TestClusterOptions } from '@wow/testkit'
import { onTestFinished } from 'vitest'
import { z } from 'zod'
import { collect } from '../../kernel/testing/bank.ts'

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000]

export interface Ring {
  readonly name: string
  readonly dueAt: number
  readonly now: number
  readonly note?: unknown
}

/** What a decide does: first its changes to the timers, and then its end. */
export interface Plan {
  readonly set?: Record<string, Timing>
  readonly cancel?: string[]
  /** The plan of the timers that it sets. */
  readonly later?: Plan
  readonly end?: 'reject' | 'throw' | 'retry-later'
  readonly note?: unknown
}

/** Its state lists the timers that have fired. While `outage.isOn`, each firing fails. */
export function alarmAggregate() {
  const outage = { isOn: false, tries: 0 }
  const follow = (_state: Ring[], plan: Plan, { timers, timer, now }: DecideContext) => {
    if (timer && outage.isOn) throw new Error(`outage ${++outage.tries}`)
    for (const [name, when] of Object.entries(plan.set ?? {})) timers.set(name, 'ring', plan.later ?? {}, when)
    for (const name of plan.cancel ?? []) timers.cancel(name)
    if (plan.end === 'throw') throw new Error('as planned')
    if (plan.end !== undefined) return plan.end === 'reject' ? reject('as-planned') : retryLater()
    return timer ? [{ type: 'rang' as const, data: { ...timer, now, note: plan.note } }] : []
  }
  const alarm = defineAggregate({
    context: 'home',
    name: 'alarm',
    initialState: (): Ring[] => [],
    commands: { do: z.custom<Plan>(), ring: z.custom<Plan>() },
    events: { rang: z.custom<Ring>() },
    evolve: (rings, { data }) => [...rings, data],
    decide: { do: follow, ring: follow },
  })
  return { alarm, outage }
}

export async function alarms(options: Partial<TestClusterOptions> = {}, { alarm, outage } = alarmAggregate()) {
  const notices: Notice[] = []
  const observer = { notice: (notice: Notice) => void notices.push(notice) }
  const cluster = await testCluster({ aggregates: [alarm], observer, ...options })
  onTestFinished(() => cluster.stop())
  const ref = (id = 'a') => cluster.alive.findLast((node) => node.process.state === 'running')!.ref(alarm, id)
  const rings = async (id?: string) => (await cluster.run(ref(id).read())).state
  return {
    cluster,
    alarm,
    outage,
    notices,
    ref,
    rings,
    send: (plan: Plan, id?: string) => cluster.run(ref(id).send('do', plan, { retry: plan.end === undefined })),
    rung: async (id?: string) => (await rings(id)).map(({ name }) => name),
    pending: async (id?: string) => (await cluster.run(ref(id).timers())).map(({ name }) => name),
    history: (id?: string) => cluster.run(collect(ref(id).history())),
    failures: () => cluster.alive.flatMap((node) => node.status().timers.failures),
  }
}

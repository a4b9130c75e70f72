// A large cluster on virtual time: what ownership asks of the store, and how soon it settles.
import type { LeaseStore } from '@wow/cluster-core'
import { testCluster } from '@wow/testkit'
import { defineAccount } from '../durable/account.ts'
import { rounded } from '../harness/table.ts'
import type { Finding } from './finding.ts'

const [NODES, PARTITIONS] = [100, 4096]

function countCalls(leases: LeaseStore): () => number {
  let calls = 0
  for (const method of ['renew', 'acquire', 'release', 'routes', 'leave'] as const) {
    const call = leases[method].bind(leases) as (...args: unknown[]) => never
    leases[method] = (...args: unknown[]) => (calls++, call(...args))
  }
  return () => calls
}

export async function* largeClusterFindings(): AsyncGenerator<Finding> {
  const cluster = await testCluster({
    aggregates: [defineAccount(0)],
    nodes: 1,
    partitions: PARTITIONS,
    maxCachedAggregates: 100,
  })
  const calls = countCalls(cluster.store.leases)
  async function settling(event: string, cause: () => unknown, withinMs?: number): Promise<Finding> {
    const [startedAt, callsBefore] = [cluster.clock.now(), calls()]
    await cause()
    await cluster.settle()
    const elapsedMs = cluster.clock.now() - startedAt
    await cluster.advance(0)
    return {
      what: `${NODES} nodes and ${rounded(PARTITIONS)} partitions, simulated: ${event}`,
      measured: `settled in ${rounded(elapsedMs)} ms, with ${rounded(calls() - callsBefore)} store calls`,
      bar: withinMs === undefined ? undefined : { text: `within ${rounded(withinMs)} ms`, met: elapsedMs <= withinMs },
    }
  }

  yield await settling('all start at once', () =>
    cluster.run(Promise.all(Array.from({ length: NODES - 1 }, () => cluster.join()))),
  )
  await cluster.advance(1000)
  const idleFrom = calls()
  await cluster.advance(2000)
  yield {
    what: 'The same, idle',
    measured: `${rounded((calls() - idleFrom) / 2 / NODES)} store calls a second for each node`,
  }
  yield await settling('one crashes', () => cluster.alive[0]!.kill(), 5000)
  yield await settling('one joins', () => cluster.run(cluster.join()), 2000)
  yield await settling('one leaves', () => void cluster.alive[0]!.stop(), 2000)
}

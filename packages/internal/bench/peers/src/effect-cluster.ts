// Effect Cluster stores each message and its reply, and deduplicates by primary key. The balance is only in memory.
import { setTimeout } from 'node:timers/promises'
import * as NodeClusterSocket from '@effect/platform-node/NodeClusterSocket'
import { PgClient } from '@effect/sql-pg'
import { freePort, LOOPBACK } from '@wow/rig/loopback'
import { Effect, Layer, ManagedRuntime, Option, Redacted, References, Schema } from 'effect'
import { ClusterSchema, Entity, RunnerAddress, ShardingConfig } from 'effect/cluster'
import { Rpc } from 'effect/rpc'
import type { Participant } from '../../src/harness/participant.ts'
import { Deposits } from '../../src/durable/deposits.ts'
import { check, type DurableConfig } from '../../src/durable/work.ts'

const APPLICATION = 'effect-cluster'

// A runner holds an advisory lock for each of its shards.
const SHARD_LOCKS = `
  SELECT count(*)::int AS shards, count(DISTINCT pid)::int AS runners FROM pg_locks JOIN pg_stat_activity USING (pid)
  WHERE locktype = 'advisory' AND granted AND application_name = '${APPLICATION}' AND datname = current_database()`

const Account = Entity.make('Account', [
  Rpc.make('deposit', {
    payload: { requestId: Schema.String, amount: Schema.Int.check(Schema.isGreaterThan(0)), note: Schema.String },
    primaryKey: ({ requestId }) => requestId,
    success: Schema.Int,
  }).annotate(ClusterSchema.Persisted, true),
  Rpc.make('balance', { success: Schema.Int }),
])

const accounts = Account.toLayer(
  Effect.sync(() => {
    let balance = 0
    return Account.of({
      deposit: ({ payload }) => Effect.sync(() => (balance += payload.amount)),
      balance: () => Effect.sync(() => balance),
    })
  }),
)

export async function start(config: DurableConfig): Promise<Participant> {
  const runnerAddress = Option.some(RunnerAddress.make(LOOPBACK, await freePort()))
  const runtime = ManagedRuntime.make(
    accounts.pipe(
      Layer.provideMerge(
        NodeClusterSocket.layer({
          storage: 'sql',
          shardingConfig: { runnerAddress, simulateRemoteSerialization: false },
        }),
      ),
      Layer.provideMerge(PgClient.layer({ url: Redacted.make(config.database), applicationName: APPLICATION })),
      // No other contender traces or logs.
      Layer.provideMerge(Layer.succeed(References.MinimumLogLevel, 'Warn')),
      Layer.provideMerge(Layer.succeed(References.TracerEnabled, false)),
    ),
  )
  const accountOf = await runtime.runPromise(Account.client)
  const sql = await runtime.runPromise(PgClient.PgClient)
  const queryRow = async <Row extends object>(text: string): Promise<Row> =>
    (await runtime.runPromise(sql.unsafe<Row>(text)))[0]!
  const deposits = new Deposits(config)

  async function isSharing(): Promise<boolean> {
    const { shards, runners } = await queryRow<{ shards: number; runners: number }>(SHARD_LOCKS)
    return shards === ShardingConfig.defaults.shardsPerGroup && runners === config.processes
  }

  return {
    async ready() {
      while (!(await isSharing())) await setTimeout(100)
    },
    async operation() {
      const { id, requestId, body } = deposits.next()
      const balance = await runtime.runPromise(accountOf(id).deposit({ requestId, ...body }))
      check(balance >= body.amount, balance)
    },
    effects: async () =>
      config.index === 0
        ? (await queryRow<{ count: number }>('SELECT count(*)::int FROM cluster_messages WHERE processed')).count
        : 0,
    tally: () => deposits.tally((id) => runtime.runPromise(accountOf(id).balance())),
    stop: () => runtime.dispose(),
  }
}

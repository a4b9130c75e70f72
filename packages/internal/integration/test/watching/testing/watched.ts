import { testCluster, type TestClusterOptions } from '@wow/testkit'
import { onTestFinished } from 'vitest'
import { testAccount } from '../../kernel/testing/account.ts'

export const range = (length: number, first = 0) => Array.from({ length }, (_, index) => first + index)

/** Reads in the background. `end` is `open`, `done` or the error. */
export function follow<Item>(items: AsyncIterable<Item>) {
  const followed = { seen: [] as Item[], end: 'open' as unknown }
  void (async () => {
    for await (const item of items) followed.seen.push(item)
  })().then(
    () => (followed.end = 'done'),
    (error: unknown) => (followed.end = error),
  )
  return followed
}

export const versions = ({ seen }: { seen: { version: number }[] }) => seen.map(({ version }) => version)

/** Three nodes and a client. `others` are the nodes that do not own the account `a` at the start. */
export async function watchedBank(options: Partial<TestClusterOptions> = {}) {
  const { aggregate: account, hooks } = testAccount()
  const cluster = await testCluster({ aggregates: [account], ...options })
  onTestFinished(() => cluster.stop())
  const client = await cluster.run(cluster.connect())
  const owner = cluster.ownerOf(account, 'a')
  const others = cluster.nodes.filter((node) => node !== owner)
  return {
    cluster,
    account,
    hooks,
    client,
    owner,
    others,
    on: (caller: Pick<typeof client, 'ref'>, id = 'a') => caller.ref(account, id),
    deposit: (amount = 1, caller: Pick<typeof client, 'ref'> = client, id = 'a') =>
      cluster.run(caller.ref(account, id).send('deposit', { amount }, { retry: true })),
    served: () => cluster.alive.map((node) => node.status().servedWatches),
    watchers: () =>
      [client, ...cluster.alive].reduce(
        (sum, caller) => sum + (caller.status() as never as { watchers: number }).watchers,
        0,
      ),
  }
}

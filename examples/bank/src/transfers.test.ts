import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { account } from './account.ts'
import { transfers } from './transfers.ts'

const FULL = Number.MAX_SAFE_INTEGER

// The kill comes a little later each time, and so between any two steps of a transfer.
test.for(Array.from({ length: 20 }, (_, ms) => ms))(
  "money arrives or comes back exactly once, when the source's owner dies after %i ms",
  async (ms) => {
    const cluster = await testCluster({ aggregates: [account], subscriptions: [transfers], latencyMs: 2 })
    onTestFinished(() => cluster.stop())
    const owner = cluster.ownerOf(account, 'al')
    const ref = (id: string) => cluster.nodes.find((node) => node !== owner)!.ref(account, id)
    await cluster.run(ref('al').send('deposit', { amount: 100 }))
    await cluster.run(ref('full').send('deposit', { amount: FULL }))

    const options = { retry: true, timeoutMs: 30_000, waitFor: [transfers] }
    const sent = ['bo', 'full'].map((to) => ref('al').send('transfer', { to, amount: 30 }, options))
    await cluster.advance(ms)
    owner.kill()
    expect(await cluster.run(Promise.all(sent))).toMatchObject([{ handled: true }, { handled: true }])

    const accounts = await cluster.run(Promise.all(['al', 'bo', 'full'].map((id) => ref(id).read({ retry: true }))))
    expect(accounts.map(({ state }) => state)).toEqual([70, 30, FULL].map((balance) => ({ balance, inTransit: 0 })))
  },
)

import { expect, test } from 'vitest'
import { followed, one } from './testing/follower.ts'

test.for([0, 1])('after a rebuild through node %i, a duplicate waits until it is handled anew', async (index) => {
  const { bank, follower, nodes, waitFor } = await followed({ reset: (): unknown => follower.handled.splice(0) }, 2)
  const node = nodes[index]!
  await bank.clock.advance(10_000)
  const deposit = () => bank.run(node.account('alice').send('deposit', one, { requestId: 'once', waitFor }))
  await deposit()
  follower.handle = () => new Promise<void>((resolve) => bank.clock.setTimer(50, resolve))
  await bank.run(node.subscription('follower').rebuild())
  expect(await deposit()).toMatchObject({ duplicate: true, handled: true })
  expect(follower.versions('alice')).toEqual([1])
})

import { ReadError } from '@wow/kernel'
import { expect, test } from 'vitest'
import { openShop, order, SECRET } from './testing/shop.ts'

test.for(['VERSION_MISMATCH', 'ERASED'])(
  'a read in authorize that is rejected with %s is a 500, and is logged',
  async (code) => {
    const { node, get, post, logged } = await openShop({
      async authorize() {
        const session = node.ref(order, 'globex/7')
        await (code === 'ERASED' ? session.until(() => true) : session.read({ version: 5 }))
        return { user: 'ann' }
      },
    })
    await node.ref(order, 'globex/7').send('place', { note: 'a' })
    if (code === 'ERASED') await node.ref(order, 'globex/7').erase()
    const answers = [await post('/order/1/pay'), await get('/order/1'), await get('/order/1/watch')]
    for (const answer of answers) expect(answer).toMatchObject({ http: 500, body: { code: 'FAILED' } })
    expect(JSON.stringify(answers)).not.toContain('globex')
    expect(logged.join()).toContain(`A read in authorize was rejected with ${code}`)
  },
)

test('a read in authorize that fails for a temporary reason is a 503 without its message', async () => {
  const busy = new ReadError({ status: 'not-executed', code: 'BUSY', message: SECRET })
  const { post } = await openShop({ authorize: () => Promise.reject(busy) })
  const answer = await post('/order/1/pay')
  expect(answer).toMatchObject({ http: 503, body: { outcome: 'not-executed' } })
  expect(JSON.stringify(answer)).not.toContain(SECRET)
})

test('an authorize that takes too long is a 503, and its late grant sends nothing', async () => {
  const grant = Promise.withResolvers<{ user: string }>()
  const { get, post, logged } = await openShop({ authorize: () => grant.promise, authorizeTimeoutMs: 20 })
  expect(await post('/order/1/place', { note: 'a' })).toMatchObject({
    http: 503,
    body: { outcome: 'not-executed', code: 'WAIT_TIMEOUT' },
  })
  expect(logged.join()).toContain('authorize did not finish within 20 ms')
  grant.resolve({ user: 'ann' })
  expect((await get('/order/1')).body).toMatchObject({ version: 0 })
})

import Fastify from 'fastify'
import { expect, test } from 'vitest'
import { withStatus } from './http-status.ts'
import { openBank } from './testing/open-bank.ts'

const key = (value: string) => ({ 'idempotency-key': value })

test('deposits and withdrawals change the balance', async () => {
  const { post, request } = await openBank()
  expect(await post('al/deposit', { amount: 70 })).toMatchObject({ http: 200, code: 'OK', value: { balance: 70 } })
  expect(await post('al/withdraw', { amount: 70 })).toMatchObject({ http: 200, value: { balance: 0 }, version: 2 })
  expect(await request('/accounts/al')).toMatchObject({ http: 200, id: 'al', balance: 0, version: 2 })
})

test('a repeated key gets the first answer, whether it is quoted or bare', async () => {
  const { post, request } = await openBank()
  const first = await post('al/deposit', { amount: 5 }, key('"pay-1"'))
  expect(first).toMatchObject({ requestId: 'pay-1', duplicate: false })
  expect(await post('al/deposit', { amount: 5 }, key('pay-1'))).toEqual({ ...first, duplicate: true })
  expect(await post('al/deposit', { amount: 6 }, key('pay-1'))).toMatchObject({ http: 422, code: 'REQUEST_ID_REUSED' })
  expect(await request('/accounts/al')).toMatchObject({ balance: 5 })
})

test('a request without a key is given one that can be used for a retry', async () => {
  const { post } = await openBank()
  const { requestId } = await post('al/deposit', { amount: 5 })
  expect(await post('al/deposit', { amount: 5 }, key(requestId))).toMatchObject({ duplicate: true, version: 1 })
})

test('what the rules forbid is a conflict, with no invitation to retry', async () => {
  const { post } = await openBank()
  expect(await post('al/withdraw', { amount: 1 }, key('k'))).toMatchObject({
    http: 409,
    retryAfter: null,
    code: 'insufficient-funds',
    requestId: 'k',
  })
  await post('al/deposit', { amount: Number.MAX_SAFE_INTEGER })
  expect(await post('al/transfer', { to: 'al', amount: 1 })).toMatchObject({ http: 409, code: 'same-account' })
  expect(await post('al/deposit', { amount: 1 })).toMatchObject({ http: 409, code: 'balance-too-large' })
})

test('a transfer has arrived when it is answered, and a repeat moves nothing', async () => {
  const { post, request } = await openBank()
  await post('al/deposit', { amount: 100 })
  for (const duplicate of [false, true]) {
    const answer = await post('al/transfer', { to: 'bo', amount: 30 }, key('gift'))
    expect(answer).toMatchObject({ http: 200, value: { balance: 70 }, handled: true, duplicate })
    expect(await request('/accounts/al')).toMatchObject({ balance: 70, inTransit: 0 })
    expect(await request('/accounts/bo')).toMatchObject({ balance: 30 })
  }
})

test.for([undefined, 7, '', 'é'.repeat(257), 'a\0', '\uD800'])(
  'a transfer to what is no account id is a bad request, and debits nothing: %#',
  async (to) => {
    const { post, request } = await openBank()
    await post('al/deposit', { amount: 100 })
    const message = expect.stringMatching(/\bto\b/)
    expect(await post('al/transfer', { to, amount: 30 })).toMatchObject({ http: 400, message })
    expect(await request('/accounts/al')).toMatchObject({ balance: 100, version: 1 })
  },
)

test('a body that is not UTF-8 is a bad request, and sends no money to a garbled id', async () => {
  const { post, request } = await openBank()
  await post('al/deposit', { amount: 100 })
  const answer = await post('al/transfer', Buffer.from('{"to":"Zoë","amount":30}', 'latin1'))
  expect(answer).toMatchObject({ http: 400, message: expect.stringContaining('UTF-8') })
  expect(await request('/accounts/al')).toMatchObject({ balance: 100, version: 1 })
})

test('a JSON body is taken under any content type, and with a byte order mark', async () => {
  const { post, request } = await openBank()
  for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
    await post('al/deposit', { amount: 1 }, { 'content-type': type })
  }
  await post('al/deposit', '\uFEFF{"amount":1}\r\n')
  expect(await request('/accounts/al')).toMatchObject({ balance: 4 })
})

test.for(['Zoë & co/2', '__proto__', "'; drop table x; --", 'x'.repeat(512)])(
  'an odd id is an account: %#',
  async (id) => {
    const { post, request } = await openBank()
    await post(`${encodeURIComponent(id)}/deposit`, { amount: 3 })
    expect(await request(`/accounts/${encodeURIComponent(id)}`)).toMatchObject({ id, balance: 3 })
  },
)

test.for<[string, string, unknown, Record<string, string>, RegExp]>([
  ['an amount as text', 'al', { amount: '5' }, {}, /amount.*without quotes/],
  ['a fraction', 'al', { amount: 1.5 }, {}, /amount.*whole number/],
  ['a huge amount', 'al', { amount: 1e30 }, {}, /amount.*Too big/],
  ['a negative amount', 'al', { amount: -5 }, {}, /amount.*more than 0/],
  ['a field that would be ignored', 'al', { amount: 5, currency: 'EUR' }, {}, /currency/],
  ['a form', 'al', 'amount=5', {}, /must be JSON/],
  ['no body', 'al', '', {}, /body/],
  ['an empty key', 'al', { amount: 5 }, key(''), /Idempotency-Key/],
  ['a key with one quote', 'al', { amount: 5 }, key('"k'), /Idempotency-Key/],
  ['two keys', 'al', { amount: 5 }, key('a, b'), /Idempotency-Key/],
  ["a key like a transfer's", 'al', { amount: 5 }, key('wow:transfers:1'), /may not start/],
  ['a long key', 'al', { amount: 5 }, key('k'.repeat(513)), /512 bytes/],
  ['a long id', 'x'.repeat(513), { amount: 5 }, {}, /512 bytes/],
  ['a NUL in an id', 'a%00', { amount: 5 }, {}, /NUL/],
  ['a stray percent sign in an id', '100%', { amount: 5 }, {}, /not a valid url/],
])('%s is a bad request that names its cause', async ([, id, body, headers, cause]) => {
  const { post, request } = await openBank()
  const answer = await post(`${id}/deposit`, body, headers)
  expect(answer).toMatchObject({ http: 400, code: 'INVALID', message: expect.stringMatching(cause) })
  expect(await request('/accounts/al')).toMatchObject({ balance: 0 })
})

test('a node that has stopped is live but not ready, and asks for a retry', async () => {
  const { node, post, request } = await openBank()
  expect(await request('/ready')).toMatchObject({ http: 200, ready: true })
  await node.stop()
  expect(await request('/ready')).toMatchObject({ http: 503, ready: false })
  expect(await request('/live')).toMatchObject({ http: 200, live: true })
  const retry = { http: 503, retryAfter: '1', code: 'CLOSING' }
  expect(await post('al/deposit', { amount: 5 }, key('k'))).toMatchObject({ ...retry, requestId: 'k' })
  expect(await request('/accounts/al')).toMatchObject(retry)
})

test.for([
  ['unknown', 'UNKNOWN', 504, '1'],
  ['failed', 'FAILED', 500, undefined],
] as const)('a result that is %s has its own status', async ([status, code, http, retryAfter]) => {
  const response = await Fastify()
    .get('/', (_request, reply) => withStatus(reply, { status, code }).send())
    .inject('/')
  expect([response.statusCode, response.headers['retry-after']]).toEqual([http, retryAfter])
})

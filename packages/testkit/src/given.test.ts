import { accept, defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { given } from './index.ts'
import { jar } from './testing/jar.ts'

const changed = (data: number) => ({ type: 'changed', data }) as const
const ten = given(jar, [changed(7), changed(3)])

test('a command is decided on the given events, and only its own are compared', async () => {
  const taking = ten.when('take', 4)
  await taking.thenEvents([changed(-4)])
  await taking.thenState({ coins: 6 })
  await taking.thenValue(6)
  expect((await taking.happened()).result).toMatchObject({ version: 3 })
})

test('a rejection leaves no events, and the state as it was', async () => {
  expect(await ten.when('take', 11).happened()).toMatchObject({
    result: { code: 'too-few' },
    events: [],
    state: { coins: 10 },
  })
})

test('schemas and send options apply', async () => {
  await expect(ten.when('take', -1).thenRejected('INVALID')).resolves.toBeUndefined()
  await expect(ten.when('take', 1, { expectedVersion: 1 }).thenRejected('VERSION_MISMATCH')).resolves.toBeUndefined()
})

test('the id, the time and meta reach the decide', async () => {
  const witness = defineAggregate({
    ...jar,
    decide: { ...jar.decide, put: (state, _count, { id, now, meta }) => accept([], { ...state, id, now, meta }) },
  })
  const setting = { id: 'al', now: new Date(5000), meta: { user: 'bo', role: 'guest' } }
  const { result } = await given(witness, [changed(1)], setting)
    .when('put', 1, { meta: { role: 'admin' } })
    .happened()
  expect(result).toMatchObject({ value: { coins: 1, id: 'al', now: 5000, meta: { user: 'bo', role: 'admin' } } })
  await given(witness, [changed(1)], { id: 'al', now: 0, revision: 1 })
    .when('put', 1)
    .thenValue({ coins: 1, id: 'al', now: 0, meta: {} })
})

test('events that are given for an older revision go through the upcasters', async () => {
  const upcasters = [
    { from: 1, events: { filled: { to: 'changed', convert: (dozens: number) => changed(12 * dozens).data } } },
  ]
  const newer = defineAggregate({ ...jar, revision: 2, upcasters })
  const taking = given(newer, [{ type: 'filled', data: 2 }, changed(1)], { revision: 1 }).when('take', 4)
  expect(await taking.happened()).toMatchObject({ events: [changed(-4)], state: { coins: 21 } })
})

test.for<[string, () => Promise<unknown>, RegExp]>([
  ['other events', () => ten.when('take', 4).thenEvents([changed(-5)]), /data: -4.*data: -5/s],
  ['another state', () => ten.when('take', 4).thenState({ coins: 7 }), /coins: 6.*coins: 7/s],
  ['another value', () => ten.when('take', 4).thenValue(7), /6 !== 7/],
  [
    'an unexpected rejection',
    () => ten.when('take', 11).thenEvents([]),
    /Expected a commit, but it was rejected with too-few: Too few/,
  ],
  [
    'an unexpected commit',
    () => ten.when('take', 1).thenRejected('too-few'),
    /Expected the rejection too-few, but it committed/,
  ],
  [
    'another rejection',
    () => ten.when('take', 11).thenRejected('shut'),
    /rejection shut, but it was rejected with too-few/,
  ],
  [
    'a given event that breaks its schema',
    () =>
      given(jar, [changed(1), changed(0.5)])
        .when('put', 1)
        .happened(),
    /given event at index 1 cannot have happened/,
  ],
  ['given events that are no list', async () => given(jar, changed(1) as never), /events must be an array/],
  ['a revision that is yet to come', async () => given(jar, [], { revision: 2 }), /options.revision/],
  ['an invalid date', async () => given(jar, [], { now: new Date('never') }), /options.now/],
  ['an empty id', async () => given(jar, [], { id: '' }), /options.id/],
  ['meta that is no text', async () => given(jar, [], { meta: { user: 7 } } as never), /options.meta/],
  ['a misspelt command', () => ten.when('tkae' as 'take', 1).thenValue(9), /tkae/],
  ['a misspelt option', () => ten.when('take', 1, { expectVersion: 2 } as never).thenValue(9), /expectVersion/],
])('%s fails with a message that says so', async ([, check, message]) => {
  await expect(check()).rejects.toThrow(message)
})

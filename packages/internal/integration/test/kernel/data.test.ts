import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { memoryNetwork } from '@wow/channel-memory'
import { accept, createNode, defineAggregate, reject, type Store, type WowNode } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { sqliteStore } from '@wow/store-sqlite'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import { collect, PARTITIONS, partitionOfId, silent, times } from './testing/bank.ts'

const NOT_DATA = {
  invalidDate: new Date(NaN),
  url: new URL('http://localhost'),
  nan: NaN,
  inMap: new Map([['key', /pattern/]]),
  besideDate: [new Date(0), Infinity],
  hole: [undefined],
  method: () => {},
}
const AWKWARD = JSON.parse(
  '{"nul":"a\\u0000b","lone":"\\ud800 \\udfff","__proto__":{"admin":true},"\\u0000":"😀\\u2028\'\\"","big":1e21,"none":null}',
)
const RICH = {
  at: new Date('2027-01-02T03:04:05.678Z'),
  big: -(2n ** 80n),
  byId: new Map<unknown, unknown>([
    [1n, new Set(['a', new Date(0)])],
    [{ key: null }, AWKWARD],
  ]),
  constructor: 'Ferrari',
}
/** Plain JSON that looks like the codec's own forms. */
const LOOK_ALIKES = [
  { encoded: [['Date', '2027-01-02T00:00:00.000Z']] },
  [['BigInt', '1']],
  { type: 'put', encoded: -1 },
]
const kept = { items: [] as unknown[] }

const box = defineAggregate({
  context: 'bank',
  name: 'box',
  initialState: () => ({ items: [] as unknown[] }),
  commands: {
    put: z.any(),
    badEvent: z.string(),
    badValue: z.string(),
    meddle: z.any(),
    changeState: z.any(),
    refuse: z.any(),
  },
  events: { put: z.any() },
  evolve: ({ items }, { data }) => ({ items: [...items, data] }),
  decide: {
    put: (_state, data) => accept([{ type: 'put', data }], data),
    badEvent: (_state, key) => [{ type: 'put', data: { deep: NOT_DATA[key as never] } }],
    badValue: (_state, key) => accept([], { deep: NOT_DATA[key as never] }),
    refuse: (_state, details) => reject('no', { details }),
    meddle(_state, body) {
      kept.items = body.list
      body.list.push('decide')
      return accept([{ type: 'put', data: body }], body)
    },
    changeState: (state) => ((state.items[0] as unknown[]).push('decide'), []),
  },
})

interface Basket {
  lines: Map<string, { count: number }>
  last: { count: number } | null
  tags: Set<string>
  at: Date
}

const EMPTY: Basket = { lines: new Map(), last: null, tags: new Set(), at: new Date(0) }

const basket = defineAggregate({
  context: 'bank',
  name: 'basket',
  initialState: () => EMPTY,
  commands: { add: z.string(), more: z.any(), changeState: z.any() },
  events: { added: z.string(), raised: z.any() },
  evolve(state, event) {
    if (event.type === 'raised') state.last!.count++
    else state.lines.set(event.data, (state.last = { count: 1 }))
    state.tags.add(event.type)
    state.at.setTime(state.at.getTime() + 1)
    return state
  },
  decide: {
    add: (_state, data) => [{ type: 'added', data }],
    more: () => [{ type: 'raised' }],
    changeState: (state) => (state.lines.clear(), []),
  },
})

describe.for(['memory', 'SQLite'])('on the %s store', (kind) => {
  const network = memoryNetwork()
  let folder: string
  let owner: WowNode
  let sender: WowNode
  let unused = 0

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'wow-kernel-'))
    const memory = memoryStore()
    const open = (): Store => (kind === 'memory' ? memory : sqliteStore(join(folder, 'bank.db')))
    const shared = { service: 'bank', aggregates: [box, basket], partitions: PARTITIONS, logger: silent }
    const timing = { renewIntervalMs: 100, leaseTtlMs: 60_000, maxCachedAggregates: 1 }
    owner = await createNode({ ...shared, ...timing, store: open(), channel: network.channel() })
    sender = await createNode({ ...shared, ...timing, store: open(), channel: network.channel() })
    const isSettled = (node: WowNode) => node.status().settled && node.status().held.bank!.length === PARTITIONS / 2
    await vi.waitUntil(() => [owner, sender].every(isSettled), { timeout: 20_000 })
  })

  afterAll(async () => {
    await Promise.all([owner.stop(), sender.stop()])
    rmSync(folder, { recursive: true })
  })

  function ownedId(aggregate: string): string {
    const candidates = times(200, () => `id-${unused++}`)
    return candidates.find((id) => owner.status().held.bank!.includes(partitionOfId(id, aggregate)))!
  }

  /** The cache has room for one aggregate. */
  const evict = () => owner.ref(box, ownedId('box')).read()

  describe.for(['local', 'forwarded'])('%s', (path) => {
    const caller = () => (path === 'local' ? owner : sender)

    async function cachedAndReloaded<T>(ref: { read(): Promise<{ state: T }> }): Promise<T[]> {
      const cached = await ref.read()
      await evict()
      return [cached.state, (await ref.read()).state]
    }

    test('any string and any key survive in a body, an event, a value and a state', async () => {
      const ref = caller().ref(box, ownedId('box'))
      const { forwarded } = sender.status().counters
      const send = () => ref.send('put', { ...AWKWARD, absent: undefined }, { requestId: "a'😀" })
      const values = [await send(), await send()].map((result) => result.status === 'committed' && result.value)
      expect(sender.status().counters.forwarded - forwarded).toBe(path === 'local' ? 0 : 2)
      const stored = (await cachedAndReloaded(ref)).map(({ items }) => items[0])
      for (const value of [...values, ...stored]) expect(Object.entries(value)).toEqual(Object.entries(AWKWARD))
    })

    test.for([RICH, 5n, new Date(1), ...LOOK_ALIKES].map((data) => ({ data })))(
      'data is the same in a body, an event, a value, a rejection, a state and a history (%#)',
      async ({ data }) => {
        const ref = caller().ref(box, ownedId('box'))
        for (const duplicate of [false, true]) {
          const [put, refused] = [
            await ref.send('put', data, { requestId: 'a' }),
            await ref.send('refuse', data, { requestId: 'b' }),
          ]
          expect(put).toEqual({ status: 'committed', code: 'OK', requestId: 'a', version: 1, duplicate, value: data })
          expect(refused).toEqual({
            status: 'rejected',
            code: 'no',
            message: 'no',
            requestId: 'b',
            version: 1,
            duplicate,
            details: data,
          })
        }
        expect(await cachedAndReloaded(ref)).toEqual([{ items: [data] }, { items: [data] }])
        expect((await ref.read({ version: 1 })).state).toEqual({ items: [data] })
        const [put, refused] = await collect(ref.history())
        expect([put!.events, (put as { value: unknown }).value, (refused as { details: unknown }).details]).toEqual([
          [{ type: 'put', data }],
          data,
          data,
        ])
      },
    )

    test('a request id tells a Date from its text, but not one order of a Map or Set from another', async () => {
      const ref = caller().ref(box, ownedId('box'))
      const send = (body: unknown) => ref.send('put', body, { requestId: 'a' })
      const map = new Map(Object.entries({ a: 1, b: 2 }))
      await send({ at: new Date(0), map, set: new Set([1, 2]) })
      expect(await send({ set: new Set([2, 1]), map: new Map([...map].reverse()), at: new Date(0) })).toMatchObject({
        duplicate: true,
      })
      for (const other of [
        { at: new Date(0).toJSON() },
        { at: new Date(1) },
        { set: [1, 2] },
        { set: new Set([1n, 2]) },
        { map: new Set(map) },
      ])
        expect(await send({ at: new Date(0), map, set: new Set([1, 2]), ...other })).toMatchObject({
          code: 'REQUEST_ID_REUSED',
        })
    })

    test('a body with a Map has the same bounds as any other', async () => {
      const ref = caller().ref(box, ownedId('box'))
      const circular = new Map<string, unknown>()
      circular.set('self', circular)
      expect(await ref.send('put', circular)).toMatchObject({
        code: 'INVALID',
        message: expect.stringContaining('circular'),
      })
      expect(await ref.send('put', new Set(['x'.repeat(2 ** 20)]))).toMatchObject({
        code: 'INVALID',
        message: expect.stringContaining('larger'),
      })
    })

    test.for(Object.keys(NOT_DATA))('what cannot be kept is refused with its path (%s)', async (key) => {
      const ref = caller().ref(box, ownedId('box'))
      const results = [
        ref.send('put', { deep: NOT_DATA[key as never] }),
        ref.send('badEvent', key),
        ref.send('badValue', key),
      ]
      expect(await Promise.all(results)).toMatchObject([
        { code: 'INVALID', message: expect.stringContaining('body.deep') },
        { code: 'FAILED', message: expect.stringMatching(/events\[0]\.data\.deep/) },
        { code: 'FAILED', message: expect.stringContaining('value.deep') },
      ])
      expect(await ref.read()).toEqual({ state: { items: [] }, version: 0 })
    })

    test('changing a body, an event, a value or a read afterwards changes nothing that is kept', async () => {
      const ref = caller().ref(box, ownedId('box'))
      const body = { list: ['sent'] }
      const sending = ref.send('meddle', body, { requestId: 'a' })
      body.list.push('caller')
      const result = await sending
      kept.items.push('later')
      if (result.status === 'committed') result.value.list.push('result')
      ;((await ref.read()).state.items[0] as typeof body).list.push('reader')
      const value = { list: ['sent', 'decide'] }
      expect(body.list).toEqual(['sent', 'caller'])
      expect(await ref.send('meddle', { list: ['sent'] }, { requestId: 'a' })).toMatchObject({ value, duplicate: true })
      expect(await cachedAndReloaded(ref)).toEqual([{ items: [value] }, { items: [value] }])
    })

    test('a decide that changes its state is FAILED, and the state stays', async () => {
      const ref = caller().ref(box, ownedId('box'))
      await ref.send('put', [])
      expect(await ref.send('changeState')).toMatchObject({ code: 'FAILED' })
      expect(await cachedAndReloaded(ref)).toEqual([{ items: [[]] }, { items: [[]] }])
      expect(await ref.send('changeState')).toMatchObject({ code: 'FAILED' })
    })

    test('an evolve that changes its state gives the same one cached and reloaded, shared parts included', async () => {
      const ref = caller().ref(basket, ownedId('basket'))
      await ref.send('add', 'tea')
      await ref.send('more')
      expect(await ref.send('changeState')).toMatchObject({ code: 'FAILED' })
      const lines = new Map([['tea', { count: 2 }]])
      const state = { lines, last: { count: 2 }, tags: new Set(['added', 'raised']), at: new Date(2) }
      expect(await cachedAndReloaded(ref)).toEqual([state, state])
      expect(EMPTY.lines.size).toBe(0)
    })
  })

  test('an id that a store cannot keep exactly is INVALID, and odd ones that it can stay apart', async () => {
    for (const id of ['a\0b', '\ud800', '', 'é'.repeat(257)]) {
      expect(await owner.ref(box, id).send('put', 1)).toMatchObject({
        code: 'INVALID',
        message: expect.stringMatching(/^id /),
      })
      expect(await owner.ref(box, 'a').send('put', 1, { requestId: id })).toMatchObject({ code: 'INVALID' })
    }
    for (const id of ['1', '01', '1.0', 'A', 'a', 'a ', '\u00e9', 'e\u0301', '__proto__', 'é'.repeat(256)])
      expect(await owner.ref(box, id).send('put', 1)).toMatchObject({ code: 'OK', version: 1 })
  })
})

import { defineAggregate } from '@wow/kernel'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { times } from '../kernel/testing/bank.ts'
import { alarmAggregate, alarms, DAY, HOUR, MINUTE, SECOND, type Ring } from './testing/alarms.ts'

test.for(times(24, (step) => step / 4))(
  'each timer fires once if its owner is killed %d ms after it was due',
  async (ms) => {
    const { cluster, alarm, send, rung } = await alarms({ latencyMs: 2 })
    const at = cluster.clock.wallNow() + 2 * SECOND
    await send({ set: { first: { at }, second: { at: at + 1 } } })
    await cluster.advance(at + ms - cluster.clock.wallNow())
    cluster.ownerOf(alarm, 'a').kill()
    await cluster.advance(5 * SECOND)
    expect(await rung()).toEqual(['first', 'second'])
  },
)

test('each timer fires once through a rolling restart', async () => {
  const { cluster, send, rung } = await alarms()
  const ids = times(100, (index) => `id-${index}`)
  for (const [index, id] of ids.entries()) await send({ set: { wake: { afterMs: 70 * index } } }, id)
  for (const node of cluster.alive) {
    await cluster.run(cluster.join())
    await cluster.run(node.stop())
  }
  await cluster.advance(8 * SECOND)
  for (const id of ids) expect(await rung(id)).toEqual(['wake'])
})

test.for([
  ['has fired it', {}, ['wake']],
  ['has cancelled it', { cancel: ['wake'] }, []],
  ['has replaced it', { set: { wake: { afterMs: DAY } } }, []],
] as const)('a node that thaws with a timer in hand logs nothing if another %s', async ([, plan, expected]) => {
  const { cluster, alarm, send, rung } = await alarms({ latencyMs: 10 })
  await send({ set: { wake: { afterMs: 1400 } } })
  const owner = cluster.ownerOf(alarm, 'a')
  const other = cluster.nodes.find((node) => node !== owner)!
  const [thaw, heal] = [owner.freeze(), cluster.cut(owner)]
  await cluster.run(other.ref(alarm, 'a').send('do', plan as never, { retry: true }))
  // Its lease still holds, so it fires what it has in memory.
  await cluster.advance(expected.length > 0 ? 6 * SECOND : 1400)
  thaw()
  heal()
  await cluster.advance(6 * SECOND)
  expect(await rung()).toEqual(expected)
})

test('the owner fires a timer that another node has set behind its back', async () => {
  const { cluster, alarm, send, rung } = await alarms()
  await send({})
  const other = cluster.nodes.find((node) => node !== cluster.ownerOf(alarm, 'a'))!
  const heal = cluster.cut(other)
  await cluster.run(other.ref(alarm, 'a').send('do', { set: { wake: { afterMs: 0 } } }, { retry: true }))
  expect(other.status().counters.degraded).toBe(1)
  heal()
  await cluster.advance(1100)
  expect(await rung()).toEqual(['wake'])
})

test.for([-HOUR, HOUR])("a node whose wall clock is off by %d ms goes by the store's", async (offsetMs) => {
  const { cluster, send, rings } = await alarms({ nodes: 1 })
  cluster.nodes[0]!.process.wallOffsetMs = offsetMs
  const sentAt = cluster.clock.wallNow()
  await send({ set: { wake: { afterMs: MINUTE } } })
  await cluster.advance(MINUTE - 20)
  expect(await rings()).toEqual([])
  await cluster.advance(40)
  const [{ dueAt, now }] = (await rings()) as [Ring]
  expect(dueAt - sentAt).toBeGreaterThanOrEqual(MINUTE)
  expect(now).toBeGreaterThanOrEqual(dueAt)
})

test("timers follow the store's clock when that is set", async () => {
  const { cluster, send, rung } = await alarms()
  await send({ set: { wake: { afterMs: 1400 } } })
  cluster.storeClockOffsetMs = -500
  await cluster.advance(1850)
  expect(await rung()).toEqual([])
  await cluster.advance(100)
  expect(await rung()).toEqual(['wake'])
})

test('a lost cancel brings its timer back, and a lost timer never fires', async () => {
  const { cluster, send, rung } = await alarms()
  await send({ set: { back: { afterMs: 500 } } })
  const restore = cluster.backUpLog()
  await send({ cancel: ['back'], set: { lost: { afterMs: 100 } } })
  restore()
  await cluster.advance(3 * SECOND)
  expect(await rung()).toEqual(['back'])
})

test('after downtime the oldest timers fire first, and missed ticks fire as one', async () => {
  const { cluster, send, rings, ref } = await alarms({ nodes: 1 })
  const at = cluster.clock.wallNow()
  await send({ set: { late: { afterMs: 3 * HOUR }, beat: { cron: '0 * * * *' }, middle: { afterMs: 2 * HOUR } } })
  await cluster.run(cluster.nodes[0]!.stop())
  await cluster.advance(DAY)
  await cluster.run(cluster.join())
  await cluster.advance(3 * SECOND)
  expect((await rings()).map(({ name }) => name)).toEqual(['beat', 'middle', 'late'])
  expect(await cluster.run(ref().timers())).toMatchObject([{ dueAt: at - (at % HOUR) + 25 * HOUR }])
})

test('a node reads a backlog page by page, reports it, and serves callers meanwhile', async () => {
  const { cluster, alarm, ref } = await alarms({ nodes: 1, maxInFlight: 64, latencyMs: 10 })
  const set = Object.fromEntries(times(100, (index) => [`t${index}`, { afterMs: HOUR }]))
  for (const id of times(120, String)) await cluster.run(ref(id).send('do', { set, later: { end: 'reject' } }))
  await cluster.run(cluster.nodes[0]!.stop())
  await cluster.advance(DAY)
  const reads = vi.spyOn(cluster.store.log.timers, 'listByTime')
  const node = await cluster.run(cluster.join())
  const [codes, overdue] = [new Set<string>(), [] as number[]]
  while (node.status().timers.fired < 12_000) {
    const results = await cluster.run(Promise.all(times(8, (id) => node.ref(alarm, String(id)).send('do', {}))))
    for (const { code } of results) codes.add(code)
    const pages = reads.mock.settledResults.flatMap((read) => (read.type === 'fulfilled' ? read.value.rows : []))
    expect(new Set(pages.map(({ token }) => token)).size - node.status().timers.fired).toBeLessThanOrEqual(5000)
    overdue.push(node.status().timers.overdue)
  }
  expect([...codes]).toEqual(['OK'])
  expect(Math.max(...overdue)).toBeGreaterThan(11_000)
  await cluster.advance(3 * SECOND)
  expect(node.status().timers).toMatchObject({ fired: 12_000, overdue: 0, lateMs: 0 })
})

test('a timer that is in a snapshot fires after a load from that', async () => {
  const { alarm: plain, outage } = alarmAggregate()
  const alarm = defineAggregate({ ...plain, snapshotVersion: 1 })
  const { cluster, send, ref, rung } = await alarms({ nodes: 1 }, { alarm, outage })
  await send({ set: { wake: { afterMs: HOUR } } })
  await cluster.run(Promise.all(times(600, () => ref().send('do', {}))))
  await cluster.run(cluster.nodes[0]!.stop())
  const loads = vi.spyOn(cluster.store.log, 'load')
  await cluster.run(cluster.join())
  await cluster.advance(2 * HOUR)
  expect(await rung()).toEqual(['wake'])
  expect(loads.mock.calls[0]![0][0]!.afterPosition).toBeGreaterThanOrEqual(512)
})

test('a decide that is repeated after a conflict sets its timer once', async () => {
  const { cluster, alarm, rung } = await alarms()
  for (const node of cluster.nodes) cluster.cut(node)
  const sends = cluster.nodes.map((node) =>
    node.ref(alarm, 'a').send('do', { set: { [node.name]: { afterMs: 100 } } }, { retry: true }),
  )
  await cluster.run(Promise.all(sends))
  await cluster.advance(3 * SECOND)
  expect((await rung()).sort()).toEqual(['node-1', 'node-2', 'node-3'])
})

const lamp = { context: 'home', name: 'lamp', initialState: (): unknown[] => [], events: { noted: z.unknown() } }
const note = (_state: unknown, data: unknown) => [{ type: 'noted' as const, data }]
const oldLamp = defineAggregate({
  ...lamp,
  commands: { start: z.undefined(), dim: z.object({ percent: z.number() }) },
  evolve: (notes, { data }) => [...notes, data],
  decide: {
    start: (_s, _b, { timers }) => (timers.set('dusk', 'dim', { percent: 50 }, { everyMs: HOUR }), []),
    dim: note,
  },
})
const newLamp = defineAggregate({
  ...lamp,
  revision: 2,
  upcasters: [
    {
      from: 1,
      commands: {
        dim: { to: 'fade', schema: oldLamp.commands.dim, convert: ({ percent }: { percent: number }) => percent / 100 },
      },
    },
  ],
  commands: { start: z.undefined(), fade: z.number() },
  evolve: (notes, { data }) => [...notes, data],
  decide: { start: (_s, _b, { timers }) => (timers.set('dusk', 'fade', 0.1, { afterMs: MINUTE }), []), fade: note },
})

test("upcasters apply to a stored timer's command, at every tick", async () => {
  const { cluster } = await alarms({ nodes: 1, aggregates: [oldLamp] })
  await cluster.run(cluster.nodes[0]!.ref(oldLamp, 'a').send('start'))
  await cluster.run(cluster.nodes[0]!.stop())
  const node = await cluster.run(cluster.join({ aggregates: [newLamp] }))
  await cluster.advance(2.5 * HOUR)
  expect(await cluster.run(node.ref(newLamp, 'a').read())).toMatchObject({ state: [0.5, 0.5] })
})

test('a timer of newer code goes to a node that has that code, or waits for one', async () => {
  const { cluster, failures } = await alarms({ nodes: 2, aggregates: [oldLamp] })
  const join = () => cluster.run(cluster.join({ aggregates: [newLamp] }))
  const canary = await join()
  await cluster.settle()
  const [first, second] = times(20, String).filter((id) => cluster.ownerOf(oldLamp, id) !== canary) as [string, string]
  await cluster.run(canary.ref(newLamp, first).send('start'))
  await cluster.advance(MINUTE + SECOND)
  expect(await cluster.run(canary.ref(newLamp, first).read())).toMatchObject({ state: [0.1] })

  await cluster.run(canary.ref(newLamp, second).send('start'))
  await cluster.run(canary.stop())
  await cluster.advance(5 * MINUTE)
  expect(failures()).toMatchObject([{ id: second, error: expect.stringContaining('OUTDATED') }])
  const next = await join()
  await cluster.advance(MINUTE + 5 * SECOND)
  expect(await cluster.run(next.ref(newLamp, second).read())).toMatchObject({ state: [0.1] })
})

test.for([
  ['command', defineAggregate({ ...oldLamp, commands: { other: z.int() }, decide: { other: note } }), 'OUTDATED'],
  ['aggregate', alarmAggregate().alarm, 'OUTDATED'],
  ['body', defineAggregate({ ...oldLamp, commands: { dim: z.string() }, decide: { dim: note } }), 'INVALID'],
] as const)(
  'a timer whose %s no code knows any more is kept and reported, without a hot loop',
  async ([, code, error]) => {
    const { cluster, failures } = await alarms({ nodes: 1, aggregates: [oldLamp] })
    await cluster.run(cluster.nodes[0]!.ref(oldLamp, 'a').send('start'))
    await cluster.run(cluster.nodes[0]!.stop())
    await cluster.run(cluster.join({ aggregates: [code] }))
    await cluster.advance(2 * HOUR)
    expect(failures()).toMatchObject([{ aggregate: 'lamp', name: 'dusk', error: expect.stringContaining(error) }])
    expect(failures()[0]!.attempts).toBeLessThan(130)
  },
)

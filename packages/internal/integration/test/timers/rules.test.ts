import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { expect, onTestFinished, test } from 'vitest'
import { collect } from '../kernel/testing/bank.ts'
import { onEachStore, type AnyStore } from '../testing/each-store.ts'
import { alarmAggregate, alarms, DAY, MINUTE, SECOND } from './testing/alarms.ts'

function followsTheRules(newStore: () => AnyStore): void {
  const start = () => alarms({ store: newStore(), nodes: 2 })

  test('on real time, a timer outlives its node, and fires once and not early', async () => {
    const { alarm } = alarmAggregate()
    const options = { service: 'home', aggregates: [alarm], store: newStore(), partitions: 4 }
    const first = await createNode({ ...options, channel: httpChannel() })
    const sentAt = Date.now()
    await first.ref(alarm, 'a').send('do', { set: { soon: { afterMs: 500 }, far: { afterMs: DAY } } })
    await first.stop()
    const second = await createNode({ ...options, channel: httpChannel() })
    onTestFinished(() => second.stop())
    await expect.poll(() => second.ref(alarm, 'a').timers()).toMatchObject([{ name: 'far' }])
    const { state } = await second.ref(alarm, 'a').read()
    expect(state).toMatchObject([{ name: 'soon' }])
    expect(state[0]!.dueAt).toBeGreaterThanOrEqual(sentAt + 500)
    expect(Date.now()).toBeGreaterThanOrEqual(state[0]!.dueAt)
  })

  test('a timer fires as a logged command that names its timer and its cause', async () => {
    const { cluster, send, ref, history } = await start()
    const [dueAt, note] = [cluster.clock.wallNow() + MINUTE, new Map([[1n, new Date(5)]])]
    await send({ set: { wake: { at: new Date(dueAt) } }, later: { note } })
    const timer = { name: 'wake', type: 'ring', body: { note }, dueAt }
    expect(await cluster.run(ref().timers())).toEqual([timer])
    await cluster.advance(dueAt - cluster.clock.wallNow() - 1)
    expect(await cluster.store.log.timers.list(STREAM)).toHaveLength(1)
    await cluster.advance(20)
    const [setting, firing, ...rest] = await history()
    expect(setting!.timers).toEqual({ set: [timer], cancelled: [] })
    expect(firing).toMatchObject({
      type: 'ring',
      timer: { name: 'wake', dueAt },
      cause: { aggregate: 'alarm', id: 'a', position: 1 },
      events: [{ data: { note } }],
    })
    expect([firing!.timers, rest, await cluster.run(ref().timers())]).toEqual([undefined, [], []])
    expect(await cluster.run(collect(ref().effects()))).toMatchObject([{ position: 2 }])
  })

  test.for(['reject', 'throw', 'retry-later'] as const)('a decide that ends with %s changes no timer', async (end) => {
    const { cluster, send, rung, pending } = await start()
    await send({ set: { kept: { afterMs: SECOND } } })
    await send({ set: { added: { afterMs: 0 } }, cancel: ['kept'], end })
    expect(await pending()).toEqual(['kept'])
    await cluster.advance(3 * SECOND)
    expect(await rung()).toEqual(['kept'])
  })

  test('a replaced or cancelled timer stays gone, and cancelling a missing one does nothing', async () => {
    const { cluster, send, rings, history } = await start()
    await send({ set: { replaced: { afterMs: 100 }, cancelled: { afterMs: 100 } }, later: { note: 'old' } })
    await send({ set: { replaced: { afterMs: 3 * SECOND } }, cancel: ['cancelled', 'missing'], later: { note: 'new' } })
    expect(await send({ cancel: ['missing'] })).toMatchObject({ status: 'committed' })
    await cluster.advance(5 * SECOND)
    expect(await rings()).toMatchObject([{ name: 'replaced', note: 'new' }])
    expect((await history()).map(({ timers }) => timers?.cancelled)).toEqual([[], ['cancelled'], undefined, undefined])
  })

  test('a recurring timer keeps its rhythm, also through rejections, and one that fires once is then gone', async () => {
    const { cluster, send, history, pending } = await start()
    await send({ set: { beat: { everyMs: 700 }, once: { afterMs: 10 } }, later: { end: 'reject', cancel: ['beat'] } })
    await cluster.advance(3600)
    const ticks = (await history()).filter(({ timer }) => timer?.name === 'beat')
    expect(ticks.map(({ timer, code }) => [timer!.dueAt - ticks[0]!.timer!.dueAt, code])).toEqual(
      [0, 700, 1400, 2100, 2800].map((offset) => [offset, 'as-planned']),
    )
    expect(await pending()).toEqual(['beat'])
  })

  test('a recurring timer can cancel or replace itself', async () => {
    const { cluster, send, rung, pending } = await start()
    await send({ set: { beat: { everyMs: 100 } }, later: { cancel: ['beat'] } }, 'a')
    await send({ set: { beat: { everyMs: 100 } }, later: { set: { beat: { afterMs: 200 } } } }, 'b')
    await cluster.advance(3 * SECOND)
    expect([await rung('a'), await rung('b')]).toEqual([['beat'], ['beat', 'beat']])
    expect([await pending('a'), await pending('b')]).toEqual([[], []])
  })

  test('timers that are 40 days and 40 years away wait that long, and one in the past fires at once', async () => {
    const { cluster, send, rung } = await start()
    await send({ set: { days: { afterMs: 40 * DAY }, years: { afterMs: 40 * 365 * DAY }, past: { at: -5 } } })
    await cluster.advance(10)
    expect(await rung()).toEqual(['past'])
    await cluster.advance(40 * DAY - SECOND)
    expect(await rung()).toEqual(['past'])
    await cluster.advance(40 * 364 * DAY)
    expect(await rung()).toEqual(['past', 'days'])
    await cluster.advance(2 * SECOND)
    expect(await rung()).toEqual(['past', 'days', 'years'])
  })

  test('a timer that fails is kept, reported and retried ever less often, and holds up no other', async () => {
    const { cluster, alarm, send, rung, outage, failures, notices } = await start()
    outage.isOn = true
    await send({ set: { stuck: { afterMs: 0 } } })
    await cluster.advance(10 * MINUTE)
    expect(outage.tries).toBeLessThan(30)
    const { timers, problems } = cluster.ownerOf(alarm, 'a').status()
    expect(timers).toMatchObject({ overdue: 1, failing: 1, failures: [{ id: 'a', name: 'stuck' }] })
    expect(timers.lateMs).toBeGreaterThan(9 * MINUTE)
    expect(problems).toEqual([expect.stringMatching(/"stuck" of home.alarm "a": FAILED: .*outage/)])
    expect(notices).toContainEqual(expect.objectContaining({ kind: 'timer-failing', subject: 'home.alarm' }))
    outage.isOn = false
    await send({ set: { other: { afterMs: 0 } } })
    await cluster.advance(2 * MINUTE)
    expect([await rung(), failures()]).toEqual([['other', 'stuck'], []])
  })

  test('no timer outlives an erasure, and no body is left in the history', async () => {
    const { cluster, send, ref, history, pending, failures } = await start()
    await send({ set: { soon: { afterMs: 100 }, beat: { everyMs: DAY } }, later: { note: 'ada@example.com' } })
    expect(await cluster.run(ref().erase())).toMatchObject({ status: 'committed' })
    await cluster.advance(2 * DAY)
    expect([await pending(), failures()]).toEqual([[], []])
    expect(await history()).toHaveLength(2)
    expect(JSON.stringify(await history())).not.toContain('ada@')
  })

  test('names and bodies stay text', async () => {
    const { cluster, send, rings } = await start()
    const names = [`'); DROP TABLE wow_log; --`, '{"a",\\}', 'NULL', ' 👩‍👩‍👧 ', 'constructor']
    await send({ set: Object.fromEntries(names.map((name) => [name, { afterMs: 2000 }])), later: { note: '\0\ud800' } })
    await cluster.advance(3 * SECOND)
    expect((await rings()).map(({ name, note }) => [name, note]).sort()).toEqual(
      names.map((name) => [name, '\0\ud800']).sort(),
    )
  })
}

const STREAM = { service: 'test', context: 'home', aggregate: 'alarm', id: 'a' }

onEachStore('timers', followsTheRules)

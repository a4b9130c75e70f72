import { httpChannel } from '@wow/channel-http'
import { accept, createNode, defineAggregate, defineSubscription } from '@wow/kernel'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { fail } from '../kernel/testing/account.ts'
import { collect } from '../kernel/testing/bank.ts'
import { forSuite, newPool, PATIENT, SILENT, sql, suite, uniqueName } from './testing/database.ts'
import { PERSISTENT, range, SERVICE } from './testing/requests.ts'

const MARKER = 'Ada of 12 Marker Street'

const person = defineAggregate({
  context: 'people',
  name: 'person',
  snapshotVersion: 1,
  initialState: () => ({ address: '' }),
  commands: { move: z.string() },
  events: { moved: z.string() },
  evolve: (_state, { data }) => ({ address: data }),
  decide: {
    move(_state, address, { timers }) {
      timers.set('again', 'move', address, { afterMs: 3_600_000 })
      return accept([{ type: 'moved', data: address }], address)
    },
  },
})

const letters = defineSubscription({
  name: 'letters',
  aggregate: person,
  from: 'start',
  maxAttempts: 1,
  handle: (events) => events.some(({ data }) => data === MARKER) && fail(new Error(`Cannot write to ${MARKER}`)),
})

suite('erasing an aggregate on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  async function setUp() {
    const schema = uniqueName()
    const node = await createNode({
      service: SERVICE,
      aggregates: [person],
      subscriptions: [letters],
      store: postgresStore(newPool(server().url), { ...PATIENT, schema }),
      channel: httpChannel(),
      partitions: 1,
      logger: SILENT,
    })
    onTestFinished(() => node.stop())
    const ada = node.ref(person, 'ada')
    /** Each column of each table in the schema that holds the marker. */
    const marked = async () => {
      const tables = await run(`SELECT tablename FROM pg_tables WHERE schemaname = '${schema}'`)
      const dumps = tables.map(
        (table) => `SELECT '${table}.' || key AS place, value FROM ${schema}.${table} AS t, json_each_text(to_json(t))`,
      )
      return run(
        `SELECT DISTINCT place FROM (${dumps.join(' UNION ALL ')}) AS dump WHERE value LIKE '%${MARKER}%' ORDER BY 1`,
      )
    }
    const moveAda = async (thousands: number) => {
      for (const _ of range(thousands))
        await Promise.all(range(1000).map(() => ada.send('move', MARKER, { ...PERSISTENT, meta: { by: MARKER } })))
    }
    return { schema, node, ada, marked, moveAda }
  }

  test('what was in its bodies, events, answers, meta, timers, snapshot and parked error is in no table', async () => {
    const { node, ada, marked, moveAda } = await setUp()
    const bob = node.ref(person, 'bob')
    await bob.send('move', 'elsewhere', PERSISTENT)
    await moveAda(2)
    const places = [
      'wow_log.answer',
      'wow_log.events',
      'wow_log.meta',
      'wow_log.timers',
      'wow_log_set_aside.error',
      'wow_log_snapshots.state',
      'wow_log_timers.definition',
    ]
    await expect.poll(async () => (await marked()).toSorted()).toEqual(places)
    expect(await ada.erase(PERSISTENT)).toMatchObject({ status: 'committed', version: 2000 })
    expect(await marked()).toEqual([])
    expect(await ada.send('move', MARKER, PERSISTENT)).toMatchObject({ code: 'ERASED' })
    expect(await ada.read()).toEqual({ state: { address: '' }, version: 2000, erased: true })
    expect(await collect(bob.history())).toMatchObject([{ value: 'elsewhere' }])
    await node.stop()
    expect(await marked()).toEqual([])
  })

  test('a history of 12,000 commands is blank from end to end, and keeps its keys', async () => {
    const { schema, ada, marked, moveAda } = await setUp()
    await moveAda(12)
    const filled = `SELECT count(*)::int FROM ${schema}.wow_log WHERE num_nonnulls(fingerprint, meta, trace, answer, events) > 0`
    expect(await run(filled)).toEqual([12_000])
    expect(await ada.erase(PERSISTENT)).toMatchObject({ status: 'committed', version: 12_000 })
    expect([await run(filled), await marked()]).toEqual([[0], []])
    expect((await collect(ada.history())).map(({ position }) => position)).toEqual(range(12_001, 1))
  })
})

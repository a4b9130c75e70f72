import { postgresAvailability, startPostgres } from '@wow/rig'
import { openPool } from 'bank'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { runScenario } from './run-scenario.ts'
import type { Scenario } from './scenario.ts'
import { ownerKilled } from './scenarios/node-faults.ts'
import { underSteadyLoad } from './steady-load.ts'

const SLOW = { timeout: 120_000 }

beforeEach(({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
})

async function run(scenario: Scenario) {
  const database = await startPostgres()
  onTestFinished(database.stop)
  return runScenario(scenario, { database, interrupted: new AbortController().signal, onOutput() {} })
}

test(
  'when an owner is killed under load, the log agrees with every answer, the read model, the reaction and the timers',
  SLOW,
  async () => {
    const { safety, readModel, reaction, timers, findings } = await run(ownerKilled)
    expect(safety).toMatchObject({ met: true, measured: expect.stringMatching(/^0 mismatches in [1-9]/) })
    expect(readModel).toMatchObject({ met: true, measured: '0 mismatches in 1,020 balances' })
    expect(reaction).toMatchObject({ met: true, measured: expect.stringMatching(/^0 mismatches in [1-9]/) })
    expect(timers).toMatchObject({ met: true, measured: expect.stringMatching(/^0 mismatches in [1-9]/) })
    expect(findings.at(-1)).toMatchObject({
      bar: 'Its timers fire within 5,000 ms',
      measured: expect.stringMatching(/\d ms$/),
    })
  },
)

test('a row that no caller was told of fails the check', SLOW, async () => {
  const { safety, notes } = await run({
    title: 'One answer dropped',
    async run(arena) {
      const { exchanges } = await underSteadyLoad(arena, () => arena.wait(50))
      return { exchanges: exchanges.slice(1), findings: [], notes: [] }
    },
  })
  expect(safety.met).toBe(false)
  expect(notes.join()).toContain('never-sent')
})

test('a scenario that should lose commits, and loses none, misses its bar', SLOW, async () => {
  const { findings, safety } = await run({
    title: 'Nothing lost',
    async run(arena) {
      const { exchanges } = await underSteadyLoad(arena, () => arena.wait(50))
      return { exchanges, findings: [], notes: [], mayBeLost: () => true }
    },
  })
  expect([findings, safety]).toMatchObject([[{ measured: '0 lost', met: false }], { met: true }])
})

test('a balance that is one cent off fails the check of the read model alone', SLOW, async () => {
  const { safety, readModel, notes } = await run({
    title: 'One balance changed',
    async run(arena) {
      const { exchanges } = await underSteadyLoad(arena, () => arena.wait(50))
      const pool = openPool(arena.database.url)
      onTestFinished(() => pool.end())
      const { rows } = await pool.query("SELECT schemaname FROM pg_tables WHERE tablename = 'balances'")
      const change = `UPDATE ${rows[0].schemaname}.balances SET balance = balance + 1 WHERE id = 'account-0'`
      await expect.poll(async () => (await pool.query(change)).rowCount).toBe(1)
      return { exchanges, findings: [], notes: [] }
    },
  })
  expect([safety.met, readModel.met]).toEqual([true, false])
  expect(notes.join()).toContain('account-0 is listed with 2, but the log gives 1')
})

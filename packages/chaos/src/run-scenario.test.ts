import { postgresAvailability, startPostgres } from '@wow/rig'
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

test('when an owner is killed under load, the log agrees with every answer', SLOW, async () => {
  const { safety } = await run(ownerKilled)
  expect(safety).toMatchObject({ met: true, measured: expect.stringMatching(/^0 mismatches in [1-9]/) })
})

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

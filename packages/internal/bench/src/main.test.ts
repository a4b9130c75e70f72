import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { postgresAvailability } from '@wow/rig'
import { expect, onTestFinished, test } from 'vitest'

const bench = (...args: string[]) =>
  promisify(execFile)(process.execPath, [`${import.meta.dirname}/main.ts`, ...args, '--rounds', '1', '--turn-ms', '20'])

test.for([
  ['forward', 'Forwarding', ['Moleculer, TCP', 'bare undici h2c', 'Wow, from a node']],
  ['sqlite', '', ['one transaction']],
] as const)(
  'the %s benchmarks run both contenders, verify their work and draw it',
  { timeout: 120_000 },
  async ([suite, only, peers]) => {
    const folder = mkdtempSync(join(tmpdir(), 'wow-chart-'))
    onTestFinished(() => rmSync(folder, { recursive: true }))
    const { stdout } = await bench(suite, '--only', only, '--chart', join(folder, 'chart.svg'))
    for (const peer of peers) {
      expect(stdout).toMatch(new RegExp(`\\| Wow[^|]+\\| [\\d,]+ .*×.*\n.*\\| ${peer} +\\| [\\d,]+ `))
      expect(readFileSync(join(folder, 'chart.svg'), 'utf8')).toContain(peer)
    }
    expect(stdout).toContain('every operation took effect once')
  },
)

test.for(['SQLite', 'PostgreSQL'])('a script on %s sends its command and exits by itself', async (store, { skip }) => {
  const missing = store === 'PostgreSQL' ? postgresAvailability().skip : undefined
  skip(missing !== undefined, missing)
  const { stdout } = await bench('forward', '--only', `on ${store}`)
  expect(stdout).toMatch(new RegExp(`A script .* on ${store} \\| [\\d,.]+ ms`))
})

test('the benchmarks on PostgreSQL verify their work', { timeout: 180_000 }, async ({ skip }) => {
  const missing = postgresAvailability().skip
  skip(missing !== undefined, missing)
  const { stdout } = await bench('postgres')
  expect(stdout).toMatch(/PostgreSQL, reads .*×/)
  expect(stdout).toContain('every operation took effect once')
})

test.for(['forwrad', 'sqlite --only=nothing'])('the unknown benchmark %s gets the usage', async (args) => {
  await expect(bench(...args.split(' '))).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Usage: pnpm bench'),
  })
})

test('the benchmarks of onlookers verify that those saw the work', { timeout: 180_000 }, async ({ skip }) => {
  const missing = postgresAvailability().skip
  skip(missing !== undefined, missing)
  const { stdout } = await promisify(execFile)(process.execPath, [
    `${import.meta.dirname}/main.ts`,
    'observing',
    '--rounds',
    '1',
    '--turn-ms',
    '100',
  ])
  expect(stdout).toMatch(/an open console .*×.*\n.*by rootRatio .*×.*\n.*by the SDK's sampler .*×/)
})

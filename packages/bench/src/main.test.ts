import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'

const bench = (...args: string[]) => promisify(execFile)(process.execPath, [`${import.meta.dirname}/main.ts`, ...args])

test('the forwarding benchmark runs both contenders and verifies their work', async () => {
  const { stdout } = await bench('forward', '--rounds', '1', '--turn-ms', '20')
  expect(stdout).toMatch(/^Wow +256 +[\d,]+ .*×/m)
  expect(stdout).toMatch(/^Moleculer, TCP +256 +[\d,]+/m)
  expect(stdout).toContain('every operation took effect once')
}, 60_000)

test('an unknown benchmark gets the usage', async () => {
  await expect(bench('forwrad')).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Usage: pnpm bench'),
  })
})

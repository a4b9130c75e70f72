import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'

const WHOLE_RUN = { timeout: 200_000 }

/** Every process of the run shares its output, so `ended` resolves only once none of them is left. */
function startSale(env: Record<string, string> = {}) {
  const TMPDIR = mkdtempSync(join(tmpdir(), 'wow-tickets-test-'))
  const child = spawn(process.execPath, [join(import.meta.dirname, 'main.ts')], { env: { TMPDIR, ...env } })
  const chunks: string[] = []
  child.stdout.on('data', (chunk) => chunks.push(chunk))
  child.stderr.on('data', (chunk) => chunks.push(chunk))
  const output = () => chunks.join('')
  const ended = once(child, 'close').then(([code]) => ({ code, output: output(), files: readdirSync(TMPDIR) }))
  onTestFinished(async () => {
    child.kill()
    await ended
    rmSync(TMPDIR, { recursive: true })
  })
  return { child, ended, output }
}

test('the sale survives its crash and its upgrade, passes the check and leaves nothing', WHOLE_RUN, async () => {
  const { code, output, files } = await startSale().ended
  expect(output).toMatch(/Killed the show's owner.*revision 2.*Checked: exactly 500 seats/s)
  expect(output).toMatch(/500 charges, 55 cards declined, 13 calls that charged and failed, [1-9][\d,]* repeated keys/)
  expect(output).toMatch(/order-\d+ was reserved at .*, sold at .*\n.*from 10,000 to 9,999/)
  expect({ code, files }).toEqual({ code: 0, files: [] })
})

test('a new idempotency key for each attempt fails the run', WHOLE_RUN, async () => {
  const mistake = new URL('testing/fresh-keys.ts', import.meta.url)
  const { code, output, files } = await startSale({ NODE_OPTIONS: `--import=${mistake}` }).ended
  expect(output).toMatch(/buyer-\d+ was charged \d+ times/)
  expect(output).not.toContain('Checked')
  expect({ code, files }).toEqual({ code: 1, files: [] })
})

test.for([
  ['SIGINT', 130],
  ['SIGKILL', null],
] as const)('a run that is ended by %s leaves nothing', async ([signal, code]) => {
  const sale = startSale()
  await expect.poll(sale.output, { timeout: 25_000 }).toContain('buyers are after')
  sale.child.kill(signal)
  expect(await sale.ended).toMatchObject({ code, files: [] })
})

// `pnpm marketplace`, and its page in a browser.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findChromium } from '@wow/rig'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test, vi } from 'vitest'

const SLOW = { timeout: 120_000 }

async function launch() {
  const TMPDIR = mkdtempSync(join(tmpdir(), 'marketplace-test-'))
  const child = spawn(process.execPath, [join(import.meta.dirname, '../dev/main.ts')], { env: { TMPDIR } })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, files: readdirSync(TMPDIR) }))
  onTestFinished(async () => {
    child.kill()
    await ended
    rmSync(TMPDIR, { recursive: true })
  })
  await vi.waitFor(() => expect(output).toContain('Ctrl-C'), { timeout: 60_000 })
  const nodes = [...output.matchAll(/(http:\S+).*kill -9 (\d+)/g)].map(([, url, pid]) => ({
    url: url!,
    pid: Number(pid),
  }))
  const answering = async () =>
    (await Promise.allSettled(nodes.map(({ url }) => fetch(url)))).filter(({ status }) => status === 'fulfilled').length
  return { child, ended, nodes, answering }
}

test('it runs two nodes, and Ctrl-C leaves nothing', SLOW, async () => {
  const { child, ended, answering } = await launch()
  expect(await answering()).toBe(2)
  child.kill('SIGINT')
  expect(await ended).toEqual({ code: 0, files: [] })
  expect(await answering()).toBe(0)
})

test('a purchase on one node shows live on the other, and a page says when it is not live', SLOW, async ({ skip }) => {
  const { path: executablePath, skip: reason } = findChromium()
  if (reason) skip(reason)
  const [{ child, nodes, answering }, browser] = await Promise.all([launch(), chromium.launch({ executablePath })])
  onTestFinished(() => browser.close())
  const [ada, ben] = [await browser.newPage(), await browser.newPage()]
  await ben.clock.install()
  const errors: Error[] = []
  for (const [index, page] of [ada, ben].entries())
    await page.on('pageerror', (error) => errors.push(error)).goto(nodes[index]!.url)
  await ben.getByLabel('Login').fill('ben')
  await Promise.all([ben.waitForEvent('load'), ben.getByRole('button', { name: 'Switch user' }).click()])

  for (const [page, answer] of [
    [ada, 'Yours is a@example.com.'],
    [ben, 'a@example.com is taken.'],
  ] as const) {
    await page.getByLabel('E-mail').fill('a@example.com')
    await page.keyboard.press('Enter')
    await page.getByText(answer).waitFor()
  }

  await ada.locator('[name=kettle]').fill('1')
  await ada.getByRole('button', { name: 'Check out' }).click()
  await ada.getByRole('button', { name: 'Pay', exact: true }).click()
  await ben.getByText('0 left, 1 sold today').waitFor()
  await expect.poll(() => ada.locator('#orders').innerText()).toMatch(/€69.00\s+paid/)

  await ben.locator('[name=kettle]').fill('1')
  await ben.getByRole('button', { name: 'Check out' }).click()
  await ben.locator('#orders').getByText('cancelled').waitFor()

  // A stream that has missed its heartbeats is opened anew, without the order that has ended.
  const [reopened] = await Promise.all([ben.waitForRequest(/watch/), ben.clock.fastForward(36_000)])
  expect(reopened.url()).toContain('of=cart')
  expect(reopened.url()).not.toContain('of=order')

  // Even when the launcher is killed, its nodes end.
  child.kill('SIGKILL')
  await ada.getByText('Not live').waitFor()
  await expect.poll(answering).toBe(0)
  expect(errors).toEqual([])
})

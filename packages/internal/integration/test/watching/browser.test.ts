import { fork } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findChromium, startProxy } from '@wow/rig'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { suite } from '../postgres/testing/database.ts'

const found = findChromium()

async function startShops(count: number) {
  const folder = mkdtempSync(join(tmpdir(), 'wow-shop-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const shops = Array.from({ length: count }, () => {
    const child = fork(join(import.meta.dirname, 'testing/shop-process.ts'), [join(folder, 'shop.db')], {
      execArgv: [],
    })
    const exited = once(child, 'exit')
    const shop = { port: 0, nodes: 0, isOwner: false, kill: () => (child.kill('SIGKILL'), exited) }
    child.on('message', (report) => Object.assign(shop, report))
    onTestFinished(async () => void (await shop.kill()))
    return shop
  })
  await expect.poll(() => shops.map(({ nodes }) => nodes), { timeout: 30_000 }).toEqual(shops.map(() => count))
  return shops
}

async function openPage(port: number) {
  const browser = await chromium.launch({ executablePath: found.path!, args: ['--disable-gpu', '--disable-quic'] })
  onTestFinished(() => browser.close())
  const context = await browser.newContext()
  const page = await context.newPage()
  await page.goto(`http://127.0.0.1:${port}/`)
  const shown = () => page.locator('li').allTextContents()
  await expect.poll(shown).toEqual(['new'])
  return { context, page, shown }
}

async function move({ port }: { port: number }, status: string): Promise<void> {
  const headers = { cookie: 'user=ann', 'content-type': 'application/json', 'idempotency-key': status }
  const post = () =>
    fetch(`http://127.0.0.1:${port}/api/order/1/move`, { method: 'POST', headers, body: JSON.stringify(status) })
  await expect.poll(async () => (await post()).json()).toMatchObject({ outcome: 'committed' })
}

suite('in Chromium', found, () => {
  test(
    'an EventSource follows an order through a kill of its owner, and of the node that served it',
    { timeout: 90_000 },
    async () => {
      const shops = await startShops(3)
      const owner = shops.find(({ isOwner }) => isOwner)!
      const [serving, last] = shops.filter((shop) => shop !== owner)
      const balancer = await startProxy(serving!.port)
      onTestFinished(() => balancer.stop())
      const { shown } = await openPage(balancer.port)
      await move(last!, 'placed')
      await expect.poll(shown).toEqual(['new', 'placed'])

      await owner.kill()
      await move(last!, 'paid')
      await expect.poll(shown).toEqual(['new', 'placed', 'paid'])

      await serving!.kill()
      await move(last!, 'shipped')
      balancer.redirect(last!.port)
      await expect.poll(shown).toEqual(['new', 'placed', 'paid', 'shipped'])
    },
  )

  test(
    "a page of another origin cannot post a command with the user's cookie, and the own page can",
    { timeout: 90_000 },
    async () => {
      const [shop] = await startShops(1)
      const { context, page, shown } = await openPage(shop!.port)
      const other = createServer((_request, response) => response.end()).listen(0, '127.0.0.1')
      await once(other, 'listening')
      onTestFinished(() => other.close().closeAllConnections())
      const otherPage = await context.newPage()
      await otherPage.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}/`)
      const statusOf = async (from: typeof page, method: string, path: string) => {
        const url = `http://127.0.0.1:${shop!.port}/api/order/1${path}`
        const init = { method, mode: 'no-cors', credentials: 'include' } as const
        const send = (request: { url: string; init: typeof init }) =>
          void fetch(request.url, request.init).catch(() => {})
        const [response] = await Promise.all([from.waitForResponse(url), from.evaluate(send, { url, init })])
        return response.status()
      }
      // The first shows that the browser sends the cookie. It does not let the page read that answer.
      expect([await statusOf(otherPage, 'GET', ''), await statusOf(otherPage, 'POST', '/cancel')]).toEqual([200, 403])
      expect(await statusOf(page, 'POST', '/cancel')).toBe(200)
      await expect.poll(shown).toEqual(['new', 'cancelled'])
    },
  )
})

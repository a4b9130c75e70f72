import { connectCluster, joinCluster, partitionOf } from '@wow/cluster-core'
import { defineReaction, defineSubscription } from '@wow/kernel'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startConsole } from './index.ts'
import { useBrowser } from './testing/browser.ts'
import { cart, consoleOn, keepDoing, newShop, quiet } from './testing/shop.ts'

const open = useBrowser()
const searchFor = (query: Record<string, string>) =>
  `?${new URLSearchParams({ context: 'shop', aggregate: 'cart', ...query })}`

test('a killed node shows as unreachable while the rest works, and then its partitions move', async () => {
  const [first, , third] = await newShop({ leaseTtlMs: 5000 }).startNodes('a:1', 'b:1', 'c:1')
  let turn = 0
  keepDoing(() => first!.ref(cart, `cart-${turn++ % 50}`).send('add', { item: 'tea' }))
  const { page, mishaps, textOf } = await open((await consoleOn(first!)).url)
  await expect.poll(textOf('Partitions')).toContain('a:1 8 held b:1 8 held c:1 8 held')

  third!.kill()
  await expect.poll(textOf('Members')).toMatch(/b:1 .* c:1 \w+ ✕ unreachable It cannot be reached/)
  await expect.poll(textOf('Routing')).toMatch(/without the lease [1-9].*The owner could not be reached/)
  expect(await textOf('Results by code')()).toMatch(/committed [1-9]/)

  await expect.poll(textOf('Partitions')).toContain('a:1 12 held b:1 12 held')
  expect(await page.locator('.owner path.arrived').count()).toBe(2)
  expect(await textOf('Members')()).not.toContain('c:1')
  expect(mishaps).toEqual([])
})

test('a hand-off can be watched, and routing alone has no search or subscriptions', async () => {
  const { network, store } = newShop()
  const release = Promise.withResolvers<void>()
  const common = { service: 'chat', contexts: ['rooms'], leases: store.leases, logger: quiet, renewIntervalMs: 200 }
  for (const address of ['a:1', 'b:1']) {
    const node = await joinCluster({
      ...common,
      partitions: 8,
      drainTimeoutMs: 30_000,
      whenOwnerAway: 'busy',
      channel: network.channel({ address }),
      execute: () => ({ status: 'committed' }),
      onRelease: () => release.promise,
    })
    onTestFinished(() => (release.resolve(), node.stop()))
  }
  const client = await connectCluster({ ...common, channel: network.channel() })
  onTestFinished(client.stop)
  const { page, mishaps, textOf, region } = await open((await consoleOn(client)).url)
  await expect.poll(textOf('Partitions')).toContain('a:1 8 held, 4 going b:1 0 held, 4 awaited')
  await page.locator('summary', { hasText: 'a:1' }).press('Enter')
  expect(await textOf('Partitions')()).toMatch(/being handed off to b:1( \d){4} /)

  release.resolve()
  await expect.poll(textOf('Partitions')).toMatch(/a:1 4 held .*b:1 4 held/)
  expect(await page.getByRole('search').or(region('Subscriptions')).count()).toBe(0)
  expect(mishaps).toEqual([])
})

test('the keyboard alone finds a request and pages the history, and the URL keeps the search', async () => {
  const nodes = await newShop().startNodes('a:1', 'b:1')
  const ref = nodes[0]!.ref(cart, 'al')
  for (let turn = 1; turn <= 24; turn++) await ref.send('add', { item: `item-${turn}` }, { requestId: `r-${turn}` })
  await ref.send('refuse', { item: 'sold-out' }, { requestId: 'order 7' })
  const partition = partitionOf({ context: 'shop', aggregate: 'cart', id: 'al' }, 24)
  const owner = nodes.find((node) => node.status().held.shop!.includes(partition))!
  const { page, mishaps, textOf } = await open((await consoleOn(nodes[1]!)).url)
  async function tabTo(name: string) {
    const focused = () => page.locator(':focus').evaluate((it) => (it.closest('label') ?? it).textContent)
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press('Tab')
      if ((await focused()) === name) return
    }
    throw new Error(`Tab never reached ${name}`)
  }

  await page.getByRole('search').waitFor()
  await tabTo('Id')
  await page.keyboard.type('al')
  await tabTo('Request id (optional)')
  await page.keyboard.type('order 7\n')
  await expect.poll(textOf('Request')).toMatch(/refuse ○ rejected sold-out At position 25/)
  expect(await textOf('Owner')()).toBe(`Owner ${owner.address} ● ready Partition ${partition}`)
  expect(await textOf('State')()).toMatch(/Version 24 .*Set \[ "item-1",.*Date\(1970.*Map { "tea" => 3n }/)

  const positions = () => page.getByRole('table', { name: 'History' }).locator('td:first-child').allInnerTexts()
  await tabTo('Newer')
  await page.keyboard.press('Enter')
  await expect.poll(positions).toEqual(['21', '22', '23', '24', '25'])
  await page.reload()
  await expect.poll(positions).toHaveLength(5)
  expect(await textOf('Request')()).toContain('sold-out')
  await page.goBack()
  await expect.poll(positions).toHaveLength(20)
  expect(mishaps).toEqual([])
})

test('markup in ids and data shows as text wherever it appears', async () => {
  const markup = '<img src=x onerror=alert(1)>'
  const [node] = await newShop().startNodes('a:1')
  const ref = node!.ref(cart, markup)
  await ref.send('add', { item: `broken ${markup}` }, { requestId: markup, meta: { [markup]: markup } })
  keepDoing(() => ref.send('refuse', { item: markup }))
  const { page, mishaps, textOf, region } = await open((await consoleOn(node!)).url)

  await region('Hottest keys').getByRole('link', { name: markup }).click()
  expect(await page.getByLabel('Id', { exact: true }).inputValue()).toBe(markup)
  const history = page.getByRole('table', { name: 'History' })
  await history.getByRole('link', { name: markup }).click()
  await expect.poll(textOf('Request')).toContain(`Request ${markup} add`)
  await history.getByText('add', { exact: true }).click()
  expect(await history.innerText()).toContain(`"${markup}": "${markup}"`)
  expect(await page.getByRole('heading', { level: 3, name: markup }).count()).toBe(1)
  expect(await region('Subscriptions').getByRole('link').innerText()).toBe(markup)
  for (const name of ['State', 'Subscriptions', 'Members']) expect(await textOf(name)()).toContain(`broken ${markup}`)
  await expect.poll(textOf('Results by code')).toContain(`rejected ${markup}`)
  expect(await page.locator('img').count()).toBe(0)
  expect(mishaps).toEqual([])

  await page.goto(new URL(searchFor({ aggregate: markup, id: markup }), page.url()).href)
  await expect.poll(textOf('Find a key or a request')).toContain(`has no aggregate "shop.${markup}"`)
  expect(await page.locator('img').count()).toBe(0)
})

test('a handler that fails for every aggregate is a warning in the tiles, until it recovers', async () => {
  let isDown = true
  const index = defineSubscription({
    name: 'index',
    aggregate: cart,
    from: 'start',
    handle() {
      if (isDown) throw new Error('the index is down')
    },
  })
  const [node] = await newShop({ subscriptions: [index] }).startNodes('a:1')
  await Promise.all(['al', 'bo', 'cy'].map((id) => node!.ref(cart, id).send('add', { item: 'tea' })))
  const { page, mishaps, textOf } = await open((await consoleOn(node!)).url)
  const tile = async () =>
    (await page.locator('.summary > div', { hasText: 'Subscription lag' }).innerText()).replace(/\s+/g, ' ')
  await expect.poll(tile).toMatch(/^Subscription lag 3 ✕ 1 backing off ?oldest [\d.]+ m?s$/)
  expect(await textOf('Subscriptions')()).toMatch(/index ✕ backing off 3 .* a:1 \(24\) the index is down/)

  isDown = false
  await expect.poll(tile).toBe('Subscription lag 0 nothing parked')
  expect(mishaps).toEqual([])
})

test('the commands behind a parked aggregate show as its backlog, and count as lag', async () => {
  const [node] = await newShop().startNodes('a:1')
  for (const item of ['broken cup', 'tea', 'milk']) await node!.ref(cart, 'al').send('add', { item })
  const { page, textOf } = await open((await consoleOn(node!)).url)
  await expect.poll(textOf('Subscriptions')).toMatch(/al shop.cart ✕ parked 1 3 [\d.]+ m?s 1 broken cup/)
  expect(await page.locator('.summary').innerText()).toMatch(/lag\s+3\s.*1 failing.*1 parked.*oldest/s)
})

test('a command that a reaction has sent links to its cause', async () => {
  const gifts = defineReaction({
    name: 'gifts',
    aggregate: cart,
    from: 'start',
    handle: ({ data }, { ref }) => data.item === 'gift' && ref(cart, 'bo').send('add', { item: 'card' }),
  })
  const [node] = await newShop({ subscriptions: [gifts] }).startNodes('a:1')
  for (const item of ['tea', 'gift']) await node!.ref(cart, 'al').send('add', { item }, { waitFor: [gifts] })
  const { page, mishaps } = await open((await consoleOn(node!)).url + searchFor({ id: 'bo' }))
  const history = page.getByRole('table', { name: 'History' })
  expect(await history.innerText()).toContain('Caused by position 2 of al shop.cart')
  await history.getByRole('link', { name: 'al', exact: true }).click()
  await expect.poll(() => history.locator('td:first-child').allInnerTexts()).toEqual(['2'])
  expect(mishaps).toEqual([])
})

test('an empty cluster says so, and shows the first node that joins, all within a narrow window', async () => {
  const shop = newShop()
  const { url } = await consoleOn(await shop.startClient())
  const { page, mishaps, textOf } = await open(url + searchFor({ id: 'al', request: 'r' }), {
    viewport: { width: 360, height: 700 },
  })
  await expect.poll(textOf('No members')).toContain('Nodes appear here as they join')
  await expect.poll(textOf('Request')).toContain('Not in the log')
  expect(await textOf('State')()).toContain('Not available')
  await shop.startNode('a:1')
  await expect.poll(textOf('Partitions')).toContain('a:1 24 held')
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360)
  expect(mishaps).toEqual([])
})

test('a lost server is told, the last picture stays, and the page recovers by itself', async () => {
  const [node] = await newShop().startNodes('a:1')
  const running = await consoleOn(node!)
  const { page, textOf } = await open(running.url)
  await expect.poll(textOf('Partitions')).toContain('a:1 24 held')
  await running.stop()
  await page.getByText('What is below is out of date').waitFor()
  expect(await textOf('Partitions')()).toContain('a:1 24 held')
  onTestFinished((await startConsole(node!, { port: Number(new URL(running.url).port) })).stop)
  await expect.poll(() => page.getByRole('status').innerText()).toContain('Live')
})

test('a hidden or paused tab does not poll', async () => {
  const [node] = await newShop().startNodes('a:1')
  const { page } = await open((await consoleOn(node!)).url)
  await page.clock.install()
  await page.reload()
  await page.getByRole('search').waitFor()
  const polled = vi.fn()
  await page.exposeFunction('polled', polled)
  await page.evaluate('{ const real = fetch; window.fetch = (...args) => (polled(), real(...args)) }')
  async function pollsInAMinute() {
    await page.clock.runFor(500)
    polled.mockClear()
    await page.clock.runFor(60_000)
    return polled.mock.calls.length
  }
  const setHidden = (value: boolean) =>
    page.evaluate(`Object.defineProperty(document, 'hidden', { value: ${value}, configurable: true })
      .dispatchEvent(new Event('visibilitychange'))`)

  await setHidden(true)
  expect(await pollsInAMinute()).toBe(0)
  await setHidden(false)
  await expect.poll(() => polled.mock.calls.length).toBeGreaterThan(1)
  await page.getByRole('button', { name: 'Pause' }).press('Space')
  expect(await pollsInAMinute()).toBe(0)
})

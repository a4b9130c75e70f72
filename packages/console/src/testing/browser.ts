import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core'
import { afterAll, beforeEach, onTestFinished } from 'vitest'

const NO_CHROMIUM = 'No `chromium` was found on PATH. Install it with `apt-get install chromium`'

/** Gives the file's tests a browser. Without one they skip, or fail if WOW_REQUIRE_CHROMIUM is set. */
export function useBrowser() {
  const executablePath = process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync)
  let browser: Browser | undefined
  beforeEach(async ({ skip }) => {
    if (!executablePath && process.env.WOW_REQUIRE_CHROMIUM)
      throw new Error(`WOW_REQUIRE_CHROMIUM is set, but: ${NO_CHROMIUM}`)
    skip(!executablePath, NO_CHROMIUM)
    // Playwright's own flags already turn off background networking, updates and sync.
    browser ??= await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
  })
  afterAll(() => browser?.close())

  return async function open(url: string, options: BrowserContextOptions = {}) {
    const page = await browser!.newPage({ locale: 'en-US', ...options })
    onTestFinished(() => page.close())
    page.setDefaultTimeout(15_000)
    /** Errors and warnings, dialogs, and requests to other origins. */
    const mishaps: string[] = []
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && mishaps.push(message.text()))
    page.on('pageerror', (error) => mishaps.push(error.message))
    page.on('dialog', (dialog) => mishaps.push(`dialog: ${dialog.message()}`))
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || mishaps.push(request.url()),
    )
    await page.goto(url)
    const region = (name: string) => page.getByRole('region', { name, exact: true })
    const textOf = (name: string) => async () => (await region(name).allInnerTexts()).join(' ').replace(/\s+/g, ' ')
    return { page, mishaps, region, textOf }
  }
}

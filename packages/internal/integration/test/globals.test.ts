import { execFile } from 'node:child_process'
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'

const ENTRY_POINTS = globSync(join(import.meta.dirname, '../../../*/package.json'))
  .map((file) => JSON.parse(readFileSync(file, 'utf8')))
  .filter((manifest) => !manifest.private)
  .flatMap(({ name, exports }) => Object.keys(exports).map((path) => name + path.slice(1)))
  // The contract suites load Vitest, and only run inside it.
  .filter((specifier) => specifier !== '@wow/testkit/contracts')

/** Any copy of zod creates these two if they are absent, and leaves them alone otherwise. */
const ZOD = ['globalThis.__zod_globalConfig', 'globalThis.__zod_globalRegistry']

describe.each(['import', 'require'])('%s', (loadWith) => {
  test.each(ENTRY_POINTS)('of %s changes nothing global', async (specifier) => {
    const program = join(import.meta.dirname, 'testing/global-changes.cjs')
    const { stdout } = await promisify(execFile)(process.execPath, [program, specifier, loadWith], { timeout: 25_000 })
    expect(JSON.parse(stdout).filter((change: string) => !ZOD.includes(change))).toEqual([])
  })
})

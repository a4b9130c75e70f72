import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'

function checkPackage(name: string, source: string, manifest = {}, file = 'index.ts') {
  const root = mkdtempSync(join(tmpdir(), 'wow-layers-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(dirname(join(root, 'packages', name, 'src', file)), { recursive: true })
  writeFileSync(join(root, 'packages', name, 'package.json'), JSON.stringify(manifest))
  writeFileSync(join(root, 'packages', name, 'src', file), source)
  const script = join(import.meta.dirname, '../../../../.ci/check-layers.ts')
  return spawnSync(process.execPath, [script], { cwd: root, encoding: 'utf8' })
}

test.each([
  ['cluster-core', "import { createNode } from '@wow/kernel'", 'against the layering'],
  ['cluster-core', "import { readFile } from 'node:fs/promises'", 'no I/O'],
  ['kernel', "export * from '@wow/store-sqlite'", 'against the layering'],
  ['channel-http', "const network = await import('@wow/channel-memory')", 'against the layering'],
  [
    'store-sqlite',
    "import type { A } from './a.ts'\nimport {\n  reject,\n} from '@wow/kernel'",
    'only with "import type"',
  ],
  ['store-memory', "import '../../kernel/src/index.ts'", 'outside the package'],
  ['otel', "import { sqliteStore } from '@wow/store-sqlite'", 'against the layering'],
  ['store-unheard-of', '', 'no layer'],
])('the layer check fails %s for %j', (name, source, cause) => {
  expect(checkPackage(name, source)).toMatchObject({ status: 1, stdout: expect.stringContaining(cause) })
})

test('the layer check wants siblings as peers, not as dependencies', () => {
  expect(checkPackage('kernel', '', { dependencies: { '@wow/cluster-core': '^0.1.0' } }).status).toBe(1)
  expect(checkPackage('kernel', '', { peerDependencies: { '@wow/cluster-core': '^0.1.0' } }).status).toBe(0)
})

test('the layer check lets a store import the types of the kernel', () => {
  expect(checkPackage('store-sqlite', "import type { EventLog } from '@wow/kernel'").status).toBe(0)
})

test.each([
  ['state/head.ts', "import type { Lane } from '../commands/lane.ts'", 'state may not import commands'],
  ['ports/rows.ts', "import type { Ref } from '../index.ts'", 'ports may not import index.ts'],
  ['timers.ts', "import type { Lane } from './commands/lane.ts'", "none of the kernel's folders"],
  ['commands/lane.ts', "import type { Head } from '../state/head.ts'", 'follows the layering'],
])("the layer check keeps the kernel's folders in order: %s", (file, source, verdict) => {
  expect(checkPackage('kernel', source, {}, file).stdout).toContain(verdict)
})

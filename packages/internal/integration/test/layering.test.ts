import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'

function checkPackage(name: string, source: string, manifest = {}) {
  const root = mkdtempSync(join(tmpdir(), 'wow-layers-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(join(root, 'packages', name, 'src'), { recursive: true })
  writeFileSync(join(root, 'packages', name, 'package.json'), JSON.stringify(manifest))
  writeFileSync(join(root, 'packages', name, 'src/index.ts'), source)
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
  expect(checkPackage('store-sqlite', "import type { CompleteEventLog } from '@wow/kernel'").status).toBe(0)
})

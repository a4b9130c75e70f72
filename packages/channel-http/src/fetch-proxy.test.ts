import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'esbuild'
import { expect, onTestFinished, test } from 'vitest'

const APP = join(import.meta.dirname, 'testing/proxied-app.cjs')

/** Answers every request with its name, also inside a CONNECT tunnel, so it passes nothing on. */
async function serverNamed(name: string) {
  const server = createServer((_, response) => response.setHeader('connection', 'close').end(name))
  server.on('connect', (_, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

async function bundle(format: 'cjs' | 'esm') {
  const folder = mkdtempSync(join(tmpdir(), 'wow-bundle-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const outfile = join(folder, format === 'esm' ? 'app.mjs' : 'app.cjs')
  // Any CommonJS code in an ES module bundle needs this to reach the modules of Node.js.
  const js = format === 'esm' ? "const require = process.getBuiltinModule('module').createRequire(import.meta.url)" : ''
  await build({ entryPoints: [APP], outfile, bundle: true, platform: 'node', format, banner: { js } })
  return outfile
}

test.each([
  ['import', 'import', undefined],
  ['require', 'require', undefined],
  ['a CommonJS bundle', 'require', 'cjs'],
  ['an ES module bundle', 'import', 'esm'],
] as const)("an app's fetch proxy from undici 6 stays when the channel comes by %s", async (_, loadWith, format) => {
  const args = [format ? await bundle(format) : APP, await serverNamed('proxy'), await serverNamed('target'), loadWith]
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 25_000 })
  expect(JSON.parse(stdout)).toEqual({ loaded: 'proxy', forward: 'NOT_OWNER', used: 'proxy', ownClient: 'target' })
})

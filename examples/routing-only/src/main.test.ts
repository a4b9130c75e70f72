import { execFile } from 'node:child_process'
import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'

const root = join(import.meta.dirname, '..')

/** Checks the conversation, and returns the addresses of the nodes that it went through. */
async function runChat(folder: string) {
  const { stdout } = await promisify(execFile)(process.execPath, [join(folder, 'src/main.ts')], { timeout: 25_000 })
  const nodes = [...stdout.matchAll(/^Through (\S+) \((.+)\):$/gm)]
  expect(nodes.map((node) => node[2]).sort()).toEqual(['forwarded', 'forwarded', 'the owner'])
  expect(stdout).toMatch(/:\n {2}Ada: .+\n {2}Ben: .+\n {2}Cy: .+\n$/)
  return nodes.map((node) => node[1])
}

test('posts through three nodes meet in one room, over HTTP', async () => {
  expect(await runChat(root)).toEqual(Array(3).fill(expect.stringMatching(/^127\.0\.0\.1:\d+$/)))
})

test('the one-line change in the README runs the same chat in memory', async () => {
  const readme = await readFile(join(root, 'README.md'), 'utf8')
  const [, before, after] = /```diff\n-(.+)\n\+(.+)\n```/.exec(readme)!
  const copy = await mkdtemp(join(tmpdir(), 'wow-chat-copy-'))
  onTestFinished(() => rm(copy, { recursive: true }))
  for (const name of ['src', 'package.json']) await cp(join(root, name), join(copy, name), { recursive: true })
  await symlink(join(root, 'node_modules'), join(copy, 'node_modules'))
  const channel = join(copy, 'src/channel.ts')
  await writeFile(channel, (await readFile(channel, 'utf8')).replace(before!, after!))

  expect(await runChat(copy)).toEqual(['memory:1', 'memory:2', 'memory:3'])
})

test('the kernel is not among its dependencies', async () => {
  const manifest = await readFile(join(root, 'package.json'), 'utf8')
  expect(manifest).toContain('@wow/cluster-core')
  expect(manifest).not.toContain('@wow/kernel')
})

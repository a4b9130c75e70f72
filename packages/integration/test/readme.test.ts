import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'

const run = promisify(execFile)
const readme = readFileSync(join(import.meta.dirname, '../../../README.md'), 'utf8')
const code = /```ts\n(.*?)```/s.exec(readme)![1]!

function projectWithReadmeCode() {
  const cwd = mkdtempSync(join(tmpdir(), 'wow-readme-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  symlinkSync(join(import.meta.dirname, '../node_modules'), join(cwd, 'node_modules'))
  writeFileSync(join(cwd, 'main.mts'), code)
  return { cwd }
}

test("the README's code prints what its comments say, also when it runs again, and then exits", async () => {
  const project = projectWithReadmeCode()
  const promised = /\n}\n((?:\/\/ .*\n)+)/.exec(code)![1]!.replaceAll('// ', '')
  expect((await run(process.execPath, ['main.mts'], project)).stdout).toBe(promised)
  expect((await run(process.execPath, ['main.mts'], project)).stdout).toBe(promised)
})

test("the README's code type-checks in a strict project", async () => {
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2024', '--types', 'node']
  const checked = await run('node_modules/.bin/tsc', [...flags, 'main.mts'], projectWithReadmeCode()).catch(
    (error) => error,
  )
  expect(checked.stdout).toBe('')
})

import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { programsOf, publicPackages, ROOT, type Program } from './manual-pages.ts'

const LIBRARIES = ['@types', 'pg', 'vitest', 'zod']
const INSTALLED = join(ROOT, 'packages/internal/integration/node_modules')
// Node.js 22 warns of type stripping and of SQLite.
const NO_WARNINGS = '--disable-warning=ExperimentalWarning'

const compilerOptions = {
  strict: true,
  noUncheckedIndexedAccess: true,
  module: 'nodenext',
  target: 'es2024',
  types: ['node'],
  noEmit: true,
  // What Node.js needs in order to run the files as they are.
  allowImportingTsExtensions: true,
  erasableSyntaxOnly: true,
  verbatimModuleSyntax: true,
}

/** A user's project outside the repository, with the built packages and a folder for each page. */
export class ManualProject {
  readonly #root = mkdtempSync(join(tmpdir(), 'wow-manual-'))

  constructor(programs: readonly Program[]) {
    const modules = join(this.#root, 'node_modules')
    mkdirSync(join(modules, '@wow'), { recursive: true })
    for (const name of LIBRARIES) symlinkSync(join(INSTALLED, name), join(modules, name))
    for (const folder of publicPackages) symlinkSync(join(ROOT, folder), join(modules, '@wow', basename(folder)))
    writeFileSync(join(this.#root, 'package.json'), JSON.stringify({ type: 'module' }))
    writeFileSync(join(this.#root, 'tsconfig.json'), JSON.stringify({ compilerOptions }))

    const account = programsOf('docs/start.md').find(({ file }) => file === 'account.ts')!
    for (const { page, file, code } of programs) {
      cpSync(join(import.meta.dirname, 'start-node.ts'), join(this.folderOf(page), 'start-node.ts'))
      this.write(page, account.file, account.code)
      this.write(page, file, code)
    }
  }

  folderOf(page: string) {
    return join(this.#root, 'pages', page)
  }

  write(page: string, file: string, text: string) {
    writeFileSync(join(this.folderOf(page), file), text)
  }

  typeCheck() {
    return start(join(INSTALLED, '.bin/tsc'), [], { cwd: this.#root }).ended
  }

  run({ page, file }: Program, env: NodeJS.ProcessEnv = {}) {
    return start(process.execPath, [NO_WARNINGS, file], { cwd: this.folderOf(page), env })
  }

  runTests({ page, file }: Program) {
    const test = { include: [file], testTimeout: 30_000, reporters: ['default', 'json'], outputFile: 'report.json' }
    this.write(page, 'vitest.config.js', `export default ${JSON.stringify({ test })}`)
    const options = { cwd: this.folderOf(page), env: { NODE_OPTIONS: NO_WARNINGS } }
    return start(process.execPath, [join(INSTALLED, 'vitest/vitest.mjs'), 'run'], options).ended
  }

  /** Of the page's last `runTests`. */
  testResults(page: string): { fullName: string; status: string }[] {
    return JSON.parse(readFileSync(join(this.folderOf(page), 'report.json'), 'utf8')).testResults[0].assertionResults
  }

  remove() {
    rmSync(this.#root, { recursive: true })
  }
}

/** The program sees none of the caller's settings but these two, and is killed if it has not ended within a minute. */
function start(program: string, args: string[], { cwd, env }: { cwd: string; env?: NodeJS.ProcessEnv }) {
  const { promise: ended, resolve } = Promise.withResolvers<{ exit: unknown; stdout: string; stderr: string }>()
  const { PATH, NODE_COMPILE_CACHE } = process.env
  const options = { cwd, env: { PATH, NODE_COMPILE_CACHE, ...env }, timeout: 60_000, killSignal: 'SIGKILL' } as const
  const child = execFile(program, args, options, (error, stdout, stderr) =>
    resolve({ exit: error ? (error.signal ?? error.code) : 0, stdout, stderr }),
  )
  return { child, ended }
}

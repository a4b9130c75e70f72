// Finds the programs in the manual's `ts` blocks.
//
// - A block that starts with `// name.ts` is that file. A page's other blocks, in order, are its `main.ts`.
// - A block inside an HTML comment runs like any other, for setup that a reader does not need.
// - Every page may import `./account.ts`, from docs/start.md, and `./start-node.ts`, from this folder.
// - A file that imports vitest or the contract suites is run by vitest. Any other must print exactly what its `// → `
//   comments say, and then exit by itself.
import { globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

export const ROOT = join(import.meta.dirname, '../../../../..')

export interface Program {
  readonly page: string
  readonly file: string
  readonly code: string
}

export const readPage = (page: string) => readFileSync(join(ROOT, page), 'utf8')

export const publicPackages = globSync('packages/*/package.json', { cwd: ROOT })
  .filter((manifest) => !JSON.parse(readPage(manifest)).private)
  .map(dirname)

export const manualPages = [
  ...globSync(['*.md', 'docs/*.md'], { cwd: ROOT }),
  ...publicPackages.map((folder) => `${folder}/README.md`),
].sort()

export function programsOf(page: string): Program[] {
  const blocks = [...readPage(page).matchAll(/^ *```(?:ts|typescript)\n(.*?)^ *```$/gms)].map((match) => match[1]!)
  const byFile = Map.groupBy(blocks, (block) => /^\/\/ ([\w.-]+\.ts)\n/.exec(block)?.[1] ?? 'main.ts')
  return [...byFile].map(([file, parts]) => ({ page, file, code: parts.join('\n') }))
}

export const promisedOutput = ({ code }: Program) =>
  [...code.matchAll(/\/\/ → (.*\n)/g)].map((match) => match[1]).join('')

export const needsVitest = ({ code }: Program) => /from '(vitest|@wow\/testkit\/contracts)'/.test(code)

export const needsPostgres = ({ code }: Program) => code.includes('DATABASE_URL')

import { existsSync, globSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { readPage, ROOT } from './testing/manual-pages.ts'

const pages = globSync(['*.md', 'docs/*.md', '{packages,packages/internal,examples}/*/README.md'], { cwd: ROOT }).sort()

const proseOf = (page: string) => readPage(page).replaceAll(/^```.*?^```$/gms, '')

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map((heading) =>
    heading[1]!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

/** Those within the repository, with paths from its root. */
const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    path: path ? join(dirname(page), path) : page,
    anchor,
  }))

function resolves({ path, anchor }: { path: string; anchor: string | undefined }) {
  if (!existsSync(join(ROOT, path))) return false
  return anchor === undefined || anchorsOf(path.endsWith('.md') ? path : join(path, 'README.md')).includes(anchor)
}

test.for(pages)('the links and anchors of %s resolve', (page) => {
  expect(linksOf(page).filter((link) => !resolves(link))).toEqual([])
})

test('the README or CONTRIBUTING.md links to each page of the manual', () => {
  const linked = ['README.md', 'CONTRIBUTING.md'].flatMap(linksOf).map(({ path }) => path)
  expect(pages.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([])
})

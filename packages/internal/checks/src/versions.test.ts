import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, beforeEach, expect, test } from 'vitest'
import { commitAll, copyCheckout, run, scratchFolder } from './scratch.ts'
import { CHECKOUT, publicPackages } from './workspace.ts'

const repository = join(scratchFolder(), 'repository')
const applyChangesets = () =>
  run(repository, [join(CHECKOUT, 'node_modules/.bin/changeset'), 'version', '--allow-no-changes'])
const parts = (version: string) => version.split('.').map(Number)

/** Applies one changeset, and says how each manifest changed. */
async function release(name: string, bump: string) {
  const before = publicPackages(repository)
  writeFileSync(join(repository, '.changeset/trial.md'), `---\n'${name}': ${bump}\n---\n\nA trial.\n`)
  await applyChangesets()
  const changes = publicPackages(repository).flatMap((after, index) => {
    if (JSON.stringify(after) === JSON.stringify(before[index])) return []
    const raised = parts(after.version).findIndex((part, place) => part !== parts(before[index]!.version)[place])
    return [[after.name, ['major', 'minor', 'patch'][raised] ?? 'changed without a new version']]
  })
  return Object.fromEntries(changes)
}

// The trials start from the next release: the checkout with its own changesets applied.
beforeAll(async () => {
  await copyCheckout(repository)
  symlinkSync(join(CHECKOUT, 'node_modules'), join(repository, 'node_modules'))
  await applyChangesets()
  await commitAll(repository)
})

beforeEach(() => run(repository, ['git', 'reset', '--hard']))

test('the next release has each package at 1.0.0 or later, where a caret range admits a minor version', () => {
  for (const { name, version, folder } of publicPackages(repository)) {
    expect(parts(version)[0], `${name} needs a "major" changeset for its first release`).toBeGreaterThan(0)
    expect(readFileSync(join(repository, folder, 'CHANGELOG.md'), 'utf8')).toContain(`## ${version}`)
  }
})

test('the next release has each peer range at the major version of that sibling', () => {
  const packages = publicPackages(repository)
  for (const { name, peerDependencies = {} } of packages) {
    for (const sibling of packages.filter((each) => each.name in peerDependencies))
      expect(peerDependencies[sibling.name], `${name} on ${sibling.name}`).toContain(`^${parts(sibling.version)[0]}.`)
  }
})

test("the next release takes no package to a peer's new major version without a major version of its own", () => {
  const [today, next] = [publicPackages(), publicPackages(repository)]
  const raised = next.filter(({ version }, index) => parts(version)[0] !== parts(today[index]!.version)[0])
  const dependents = next.filter(({ peerDependencies = {} }) => raised.some(({ name }) => name in peerDependencies))
  expect(dependents.filter((each) => !raised.includes(each)).map(({ name }) => name)).toEqual([])
})

test.each([
  ['@wow/channel-http', 'patch'],
  ['@wow/channel-http', 'minor'],
  ['@wow/channel-http', 'major'],
  ['@wow/cluster-core', 'patch'],
  ['@wow/cluster-core', 'minor'],
  ['@wow/kernel', 'minor'],
])('a changeset for %s of the kind %s changes that package alone', async (name, bump) => {
  expect(await release(name, bump)).toEqual({ [name]: bump })
})

test('a major version of the core reaches each package that has it as a peer', async () => {
  const dependents = publicPackages(repository).filter((each) => each.peerDependencies?.['@wow/cluster-core'])
  const changed = Object.keys(await release('@wow/cluster-core', 'major'))
  expect(changed.sort()).toEqual(['@wow/cluster-core', ...dependents.map(({ name }) => name)].sort())
})

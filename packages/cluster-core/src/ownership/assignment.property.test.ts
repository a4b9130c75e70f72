import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { planOwners } from './assignment.ts'

type Owners = (string | undefined)[]
const RUNS = { seed: 1, numRuns: 200 }
const NAMES = [...'abcdefghijkl']
const shareOf = (owners: Owners, node: string) => owners.filter((owner) => owner === node).length
const movesBetween = (before: Owners, after: Owners) => after.filter((owner, at) => owner !== before[at]).length
const members = fc.shuffledSubarray(NAMES, { minLength: 1 })
/** Any state at all: free partitions, uneven shares, and holders that are no members. */
const anyHolders = fc
  .shuffledSubarray([...NAMES, undefined], { minLength: 1 })
  .chain((holders) => fc.array(fc.constantFrom(...holders), { minLength: 1, maxLength: 70, size: 'max' }))

it('shares all partitions evenly with the fewest moves, in whatever order the members are listed', async () => {
  const property = fc.property(members, anyHolders, (nodes, holders) => {
    const plan = planOwners(nodes, holders)
    const shares = nodes.map((node) => shareOf(plan, node))
    expect(shares.reduce((sum, share) => sum + share)).toBe(holders.length)
    expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1)
    expect(planOwners(nodes.toReversed(), holders)).toEqual(plan)
    // Most can stay when the largest shares go to those who hold most.
    const held = nodes.map((node) => shareOf(holders, node)).toSorted((a, b) => a - b)
    const kept = shares.toSorted((a, b) => a - b).reduce((sum, share, rank) => sum + Math.min(share, held[rank]!), 0)
    expect(movesBetween(holders, plan)).toBe(holders.length - kept)
  })
  await fc.assert(property, RUNS)
})

it('moves only the partitions of the node that joins or leaves', async () => {
  const changes = fc.array(fc.constantFrom(...NAMES), { maxLength: 25, size: 'max' })
  const property = fc.property(fc.integer({ min: 1, max: 256 }), changes, (partitions, changing) => {
    const nodes = new Set(['first'])
    let owners: Owners = Array(partitions).fill('first')
    for (const node of changing) {
      const leaves = nodes.delete(node)
      if (!leaves) nodes.add(node)
      const plan = planOwners([...nodes], owners)
      expect(movesBetween(owners, plan)).toBe(shareOf(leaves ? owners : plan, node))
      owners = plan
    }
  })
  await fc.assert(property, RUNS)
})

it('keeps to a plan while it is carried out, in any order', async () => {
  const picks = fc.array(fc.nat(), { minLength: 20, maxLength: 20 })
  const property = fc.property(members, anyHolders, picks, (nodes, start, order) => {
    const holders = [...start]
    const plan = planOwners(nodes, holders)
    for (let step = 0; movesBetween(holders, plan) > 0; step++) {
      const moving = [...plan.keys()].filter((partition) => holders[partition] !== plan[partition])
      const partition = moving[order[step % order.length]! % moving.length]!
      holders[partition] = holders[partition] === undefined ? plan[partition] : undefined
      expect(planOwners(nodes, holders).join()).toBe(plan.join())
    }
  })
  await fc.assert(property, RUNS)
})

import { describe, expect, it } from 'vitest'
import { seededIntegers } from '../testing/seeded.ts'
import { planOwners } from './assignment.ts'

type Owners = (string | undefined)[]
const SEEDS = [1, 2, 3, 4, 5]
const shareOf = (owners: Owners, node: string) => owners.filter((owner) => owner === node).length

/** Any state at all: free partitions, uneven shares, and holders that are no members. */
function anyState(below: (bound: number) => number) {
  const nodes = Array.from({ length: 1 + below(12) }, (_, index) => `${below(1000)}-${index}`)
  const candidates = [...nodes.slice(below(nodes.length)), 'gone', undefined]
  return { nodes, holders: Array.from({ length: 1 + below(70) }, () => candidates[below(candidates.length)]) }
}

describe('planOwners', () => {
  it.each(SEEDS)('gives every partition to a member, in shares that differ by at most one (seed %i)', (seed) => {
    const below = seededIntegers(seed)
    for (let round = 0; round < 100; round++) {
      const { nodes, holders } = anyState(below)
      const plan = planOwners(nodes, holders)
      const shares = nodes.map((node) => shareOf(plan, node))
      expect(shares.reduce((sum, share) => sum + share)).toBe(holders.length)
      expect(Math.max(...shares) - Math.min(...shares)).toBeLessThanOrEqual(1)
      expect(planOwners(nodes.toReversed(), holders)).toEqual(plan)
    }
  })

  it.each(SEEDS)('moves only the partitions of the node that joins or leaves (seed %i)', (seed) => {
    const below = seededIntegers(seed)
    const nodes = ['first']
    let owners: Owners = Array(256).fill('first')
    for (let round = 0; round < 100; round++) {
      const joins = nodes.length === 1 || below(5) < 3
      const changed = joins ? `${below(1000)}-${round}` : nodes.splice(below(nodes.length), 1)[0]!
      if (joins) nodes.push(changed)
      const plan = planOwners(nodes, owners)
      const moved = plan.filter((owner, partition) => owner !== owners[partition]).length
      expect(moved).toBe(shareOf(joins ? plan : owners, changed))
      owners = plan
    }
  })

  it.each(SEEDS)('stays the same while it is carried out, in any order (seed %i)', (seed) => {
    const below = seededIntegers(seed)
    for (let round = 0; round < 30; round++) {
      const { nodes, holders } = anyState(below)
      const plan = planOwners(nodes, holders)
      const pending = () => [...plan.keys()].filter((partition) => holders[partition] !== plan[partition])
      for (let moving = pending(); moving.length > 0; moving = pending()) {
        const partition = moving[below(moving.length)]!
        holders[partition] = holders[partition] === undefined ? plan[partition] : undefined
        expect(planOwners(nodes, holders).join()).toBe(plan.join())
      }
    }
  })

  it('plans no owner when there is no member', () => {
    expect(planOwners([], ['gone', undefined])).toEqual([undefined, undefined])
  })
})

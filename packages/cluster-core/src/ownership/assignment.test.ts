import { describe, expect, it } from 'vitest'
import { planOwners } from './assignment.ts'

describe('planOwners', () => {
  it('plans no owner when there is no member', () => {
    expect(planOwners([], ['gone', undefined])).toEqual([undefined, undefined])
  })
})

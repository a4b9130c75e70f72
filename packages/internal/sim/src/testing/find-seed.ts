// Run with a fault planted. It prints a seed that shows the fault as expected, or nothing if no seed does.
import { simulateCluster } from '@wow/testkit'
import { PLANTED_FAULTS } from './planted-faults.ts'

const { showsAs, likelySeed = 1 } = PLANTED_FAULTS[process.env.PLANTED_FAULT!]!
const seeds = Array.from({ length: Number(process.argv[2]) }, (_, index) => index + 1)

// Seeds that show only a side effect of the fault are passed over, so that it does not matter which kind comes first.
for (const seed of new Set([likelySeed, ...seeds])) {
  const { violations } = await simulateCluster({ seed })
  if (!violations.some(({ kind }) => showsAs.includes(kind))) continue
  console.log(seed)
  break
}

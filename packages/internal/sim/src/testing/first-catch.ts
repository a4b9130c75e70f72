// Run with a fault planted. It prints the first seed that shows the fault as expected, or nothing if no seed does.
import { simulateCluster } from '@wow/testkit'
import { PLANTED_FAULTS } from './planted-faults.ts'

const { showsAs } = PLANTED_FAULTS[process.env.PLANTED_FAULT!]!

// Seeds that show only a side effect of the fault are passed over, so that it does not matter which kind comes first.
for (let seed = 1; seed <= Number(process.argv[2]); seed++) {
  const { violations } = await simulateCluster({ seed })
  if (!violations.some(({ kind }) => showsAs.includes(kind))) continue
  console.log(seed)
  break
}

// A bank node that can also make its own load, and weigh itself.
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { runBankNode } from 'demo/bank-node'
import { Flood, type FloodPlan } from './flood.ts'

await runBankNode(({ send }) => {
  const flood = new Flood(send)
  return {
    flood: (plan: FloodPlan) => flood.run(plan),
    takeAnswers: async () => flood.takeAnswers(),
    async memory() {
      setFlagsFromString('--expose-gc')
      runInNewContext('gc')()
      return process.memoryUsage()
    },
  }
})

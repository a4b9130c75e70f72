// A bank node that also has alarms, and can make its own load and weigh itself.
import { registerHooks } from 'node:module'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { BankCommand } from 'demo'
import type { AlarmCommand } from '../timers/alarm.ts'
import { sendToAlarm } from './bank-with-alarms.ts'
import { Flood, type FloodPlan } from './flood.ts'

// `runBankNode` has no option for more aggregates, so its import of `bank` is redirected.
const [importer, replacement] = [import.meta.resolve('demo/bank-node'), import.meta.resolve('./bank-with-alarms.ts')]
const hooks = registerHooks({
  resolve: (specifier, context, next) =>
    next(specifier === 'bank' && context.parentURL === importer ? replacement : specifier, context),
})
const { runBankNode } = await import('demo/bank-node')
hooks.deregister()

await runBankNode(({ send }) => {
  const flood = new Flood(send)
  return {
    send: (command: BankCommand | AlarmCommand) => ('aggregate' in command ? sendToAlarm(command) : send(command)),
    flood: (plan: FloodPlan) => flood.run(plan),
    takeAnswers: async () => flood.takeAnswers(),
    async memory() {
      setFlagsFromString('--expose-gc')
      runInNewContext('gc')()
      return process.memoryUsage()
    },
  }
})

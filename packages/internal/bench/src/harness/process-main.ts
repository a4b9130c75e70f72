// The entry point of every measured process.
import { drive } from './drive.ts'
import type { Participant, ProcessApi } from './participant.ts'
import { answerCalls } from './remote.ts'

let participant: Participant

answerCalls<ProcessApi>({
  async start({ module, config }) {
    participant = await (await import(module)).start(config)
  },
  async ready() {
    await participant.ready?.()
    return participant.operation !== undefined
  },
  async turn(load) {
    const { operation } = participant
    return operation ? drive(operation, load) : { operations: 0, elapsedMs: 0, latenciesMs: new Float64Array() }
  },
  async usage() {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
    return {
      cpuMs: (userCPUTime + systemCPUTime) / 1000,
      peakRssMb: (maxRSS * 1024) / 1e6,
      lag: participant.lag?.() ?? 0,
    }
  },
  effects: async () => participant.effects(),
  tally: async () => participant.tally?.() ?? { sent: 0, held: 0 },
  stop: () => participant.stop(),
})

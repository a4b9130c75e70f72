import type { EventLog } from '@wow/kernel'
import { registerChecks, type AdapterFactory, type Checks } from './contract.ts'
import { appendChecks } from './log/append-checks.ts'
import { fidelityChecks } from './log/fidelity-checks.ts'
import { partitionChecks } from './log/partition-checks.ts'
import { queryChecks } from './log/query-checks.ts'
import { snapshotChecks } from './log/snapshot-checks.ts'

export const eventLogChecks: Checks<EventLog> = {
  ...appendChecks,
  ...queryChecks,
  ...partitionChecks,
  ...fidelityChecks,
  ...snapshotChecks,
}

/** Registers the tests that every `EventLog` must pass. */
export function eventLogContract(name: string, create: AdapterFactory<EventLog>): void {
  registerChecks(`${name} as an EventLog`, eventLogChecks, create)
}

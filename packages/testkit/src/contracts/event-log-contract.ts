import type { CompleteEventLog } from '@wow/kernel'
import { commitChecks } from './checkpoints/commit-checks.ts'
import { erasedErrorChecks } from './checkpoints/erased-error-checks.ts'
import { registrationChecks } from './checkpoints/registration-checks.ts'
import { setAsideChecks } from './checkpoints/set-aside-checks.ts'
import { registerChecks, type AdapterFactory, type Checks } from './checks.ts'
import { appendChecks } from './log/append-checks.ts'
import { erasureChecks } from './log/erasure-checks.ts'
import { fidelityChecks } from './log/fidelity-checks.ts'
import { listingChecks } from './log/listing-checks.ts'
import { pagingChecks } from './log/paging-checks.ts'
import { partitionChecks } from './log/partition-checks.ts'
import { queryChecks } from './log/query-checks.ts'
import { scannerChecks } from './log/scanner-checks.ts'
import { snapshotChecks } from './log/snapshot-checks.ts'
import { tokenChecks } from './log/token-checks.ts'

export const eventLogChecks: Checks<CompleteEventLog> = {
  ...appendChecks,
  ...tokenChecks,
  ...queryChecks,
  ...partitionChecks,
  ...pagingChecks,
  ...fidelityChecks,
  ...snapshotChecks,
  ...listingChecks,
  ...scannerChecks,
  ...erasureChecks,
  ...registrationChecks,
  ...commitChecks,
  ...setAsideChecks,
  ...erasedErrorChecks,
}

/** Registers the tests that every `EventLog` must pass, with its checkpoints. */
export function eventLogContract(name: string, create: AdapterFactory<CompleteEventLog>): void {
  registerChecks(`${name} as an EventLog`, eventLogChecks, create)
}

import type { LeaseStore } from '@wow/cluster-core'
import { registerChecks, type AdapterFactory, type Checks } from './checks.ts'
import { expiryChecks } from './leases/expiry-checks.ts'
import { holdingChecks } from './leases/holding-checks.ts'
import { serviceChecks } from './leases/service-checks.ts'

export const leaseStoreChecks: Checks<LeaseStore> = { ...serviceChecks, ...holdingChecks, ...expiryChecks }

/** Registers the tests that every `LeaseStore` must pass. The store's clock must run in real time. */
export function leaseStoreContract(name: string, create: AdapterFactory<LeaseStore>): void {
  registerChecks(`${name} as a LeaseStore`, leaseStoreChecks, create)
}

import type { LeaseStore } from '@wow/cluster-core'
import { registerChecks, type AdapterFactory, type Checks } from './checks.ts'
import { expiryChecks } from './leases/expiry-checks.ts'
import { holdingChecks } from './leases/holding-checks.ts'
import { LeaseClient } from './leases/lease-client.ts'
import { serviceChecks } from './leases/service-checks.ts'

export const leaseStoreChecks: Checks<LeaseStore> = Object.fromEntries(
  Object.entries({ ...serviceChecks, ...holdingChecks, ...expiryChecks }).map(([name, check]) => [
    name,
    (store, service) => check({ store, service, client: new LeaseClient(store, service) }),
  ]),
)

/** Registers the tests that every `LeaseStore` must pass. The store's clock must run in real time. */
export function leaseStoreContract(name: string, create: AdapterFactory<LeaseStore>): void {
  registerChecks(`${name} as a LeaseStore`, leaseStoreChecks, create)
}

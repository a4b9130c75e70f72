export type { AdapterFactory } from './contract.ts'
export { leaseStoreContract } from './lease-store-contract.ts'
export { eventLogContract } from './event-log-contract.ts'

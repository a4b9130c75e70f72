import type { AcquireRequest, Lease, LeaseStore, ReleaseRequest, RenewRequest, Routes } from '@wow/cluster-core'
import type { SharedFile } from '../file/shared-file.ts'
import { TableSet, type Transactions } from '../file/table-set.ts'
import { leaseFormat } from './lease-format.ts'
import { LeaseQueries } from './lease-queries.ts'

export class SqliteLeaseStore implements LeaseStore {
  readonly #tables: TableSet
  readonly #transactions: Transactions<LeaseQueries>

  constructor(file: SharedFile) {
    this.#tables = new TableSet(file, leaseFormat, 'urgent')
    this.#transactions = this.#tables.withQueries((connection) => new LeaseQueries(connection))
  }

  open(): Promise<void> {
    return this.#tables.open()
  }

  fixPartitions(service: string, partitions: number): Promise<number> {
    return this.#transactions.write((queries) => queries.fixPartitions(service, partitions))
  }

  renew(request: RenewRequest): Promise<Lease[]> {
    return this.#transactions.write((queries) => queries.renew(request))
  }

  acquire(request: AcquireRequest): Promise<Lease[]> {
    return this.#transactions.write((queries) => queries.acquire(request))
  }

  release(request: ReleaseRequest): Promise<void> {
    return this.#transactions.write((queries) => queries.release(request))
  }

  leave(service: string, node: string): Promise<void> {
    return this.#transactions.write((queries) => queries.leave(service, node))
  }

  routes(service: string): Promise<Routes> {
    return this.#transactions.read((queries) => queries.routes(service))
  }

  close(): Promise<void> {
    return this.#tables.close()
  }
}

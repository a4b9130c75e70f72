export interface Member {
  /** The node's id, which is new at each start. */
  readonly node: string
  readonly address: string
  /** The contexts whose partitions it can own. */
  readonly contexts: readonly string[]
  /** It is given no partitions, since it is stopping or unfit. */
  readonly leaving: boolean
  /** JSON that the store keeps without reading it. A store that freezes it must do so deeply, and reuse the object while it is unchanged. */
  readonly metadata: Readonly<Record<string, unknown>>
}

export interface Lease {
  readonly context: string
  readonly partition: number
  /** 1 at the partition's first acquisition, and higher at each later one, also after a release. */
  readonly epoch: number
}

/** The members and leases of one service that have not expired, as of one moment, in any order. */
export interface Routes {
  readonly members: readonly (Member & { readonly expiresInMs: number })[]
  readonly leases: readonly (Lease & { readonly node: string; readonly expiresInMs: number })[]
}

export interface RenewRequest {
  readonly service: string
  readonly member: Member
  readonly leases: readonly Lease[]
  readonly ttlMs: number
}

export interface AcquireRequest {
  readonly service: string
  readonly node: string
  readonly context: string
  readonly partitions: readonly number[]
  readonly ttlMs: number
}

export interface ReleaseRequest {
  readonly service: string
  readonly node: string
  readonly leases: readonly Lease[]
}

/**
 * Members and leases, stored separately for each service. Each call is atomic, and expiry goes by the store's own clock.
 * Several nodes may share one object: each calls `open` once and, if that succeeded, `close` once.
 */
export interface LeaseStore {
  /** Creates or migrates the lease tables. It leaves other tables alone. */
  open(): Promise<void>
  /** Stores the service's partition count unless it has one, and returns the stored count. */
  fixPartitions(service: string, partitions: number): Promise<number>
  /** Writes the member's row, and extends each lease whose node and epoch still match, expired or not. Returns those. */
  renew(request: RenewRequest): Promise<Lease[]>
  /** Takes the partitions that are free, expired or already this node's, each under a higher epoch. */
  acquire(request: AcquireRequest): Promise<Lease[]>
  /** Frees each lease whose node and epoch still match. */
  release(request: ReleaseRequest): Promise<void>
  /** Removes the member's row, and leaves its leases alone. */
  leave(service: string, node: string): Promise<void>
  /** The caller does not have to be a member. */
  routes(service: string): Promise<Routes>
  close(): Promise<void>
}

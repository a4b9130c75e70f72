// What a service gives `joinCluster`: the code that runs commands, and the hooks around owning a partition.
import type { Command } from './command.ts'
import type { Lease } from './ports/lease-store.ts'
import type { NotExecutedCode } from './results.ts'
import type { Refusal, Extras } from './wire.ts'

export interface ExecuteContext {
  /** `held` exactly when this node holds and accepts the partition at this moment. */
  readonly lease: 'held' | 'not-held'
  readonly partition: number
  /** A fencing token for your own storage: higher with each new holder. Absent when the lease is not held. */
  readonly epoch: number | undefined
  /** When the caller stops waiting, on the node's monotonic clock (`performance.now()` by default). */
  readonly deadline: number
  /** This node's id. */
  readonly node: string
  /** The caller's signal, when the caller is on this node and gave one. */
  readonly signal: AbortSignal | undefined
  /** As given to `route`. Extras from another node are not validated. */
  readonly extras?: Extras | undefined
}

/** What `execute` returns. The cluster adds the request id to make the result, and keeps any further JSON fields. */
export type Outcome<Value = unknown> =
  | { readonly status: 'committed'; readonly value?: Value }
  | { readonly status: 'rejected'; readonly code: string; readonly message?: string; readonly details?: unknown }
  | { readonly status: 'not-executed'; readonly code: NotExecutedCode; readonly message?: string }
  | { readonly status: 'failed' | 'unknown'; readonly message?: string }

/** The command was not run at all, so the node that forwarded it may run it. */
export type Refused = Refusal | { readonly refused: Refusal; readonly message?: string }

/** Throwing means FAILED, which promises that nothing was committed. If that is not certain, return `unknown`. */
export type Execute<Value = unknown> = (
  command: Command,
  context: ExecuteContext,
) => Outcome<Value> | Refused | PromiseLike<Outcome<Value> | Refused>

export interface PartitionHooks {
  /**
   * Awaited before the partition accepts commands. If it throws, it is called again each `renewIntervalMs`.
   * Each call that succeeds gets one `onRelease`, and on one node a partition's hooks never overlap.
   */
  readonly onAcquire?: ((lease: Lease) => unknown) | undefined
  /**
   * Awaited, up to `drainTimeoutMs`, before the partition is released, once its commands have ended or timed out.
   * If `lost` is true, the lease expired instead: commands may still be running, and another node may already hold it.
   * If `onAcquire` outlasts `drainTimeoutMs`, this is called with `lost` once `onAcquire` returns, even after `stop()`.
   */
  readonly onRelease?: ((lease: Lease & { readonly lost: boolean }) => unknown) | undefined
}

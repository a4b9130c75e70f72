// What the demo and its processes say to each other over IPC.
import type { HttpChannelOptions } from '@wow/channel-http'
import type { NodeStatus, SendResult, SubscriptionProgress } from '@wow/kernel'
import type { Launcher } from '@wow/rig'
import type { StoreLocation } from '../store.ts'

/** Holds a process's `NodeSetup` as JSON. As an argument, a database's password would show in `ps`. */
export const SETUP_VARIABLE = 'WOW_DEMO_NODE'

export interface NodeSetup {
  readonly name?: string
  readonly location: StoreLocation
  readonly channel?: Pick<HttpChannelOptions, 'host' | 'port' | 'advertise' | 'secret' | 'tls'>
  /** Where the bank's HTTP API listens. Default: 127.0.0.1. */
  readonly apiHost?: string
  /** Starts the process on another host. */
  readonly launcher?: Launcher
}

export interface BankCommand {
  readonly id: string
  readonly type: 'deposit' | 'withdraw' | 'transfer'
  readonly amount: number
  /** Only for a transfer. */
  readonly to?: string
  readonly requestId: string
}

export interface Balance {
  readonly balance: number
  readonly inTransit: number
  readonly version: number
}

export interface Calls {
  send(command: BankCommand): Promise<SendResult>
  read(id: string): Promise<Balance>
  status(): Promise<NodeStatus>
  /** Over all nodes. */
  progress(subscription: 'balances' | 'transfers'): Promise<SubscriptionProgress>
}

export interface Call {
  readonly seq: number
  readonly method: string
  readonly argument: unknown
}

export interface Return {
  readonly seq: number
  readonly value?: unknown
  readonly error?: string
}

export interface Addresses {
  /** Of the bank's HTTP API. */
  readonly url: string
  /** Of the internal port. */
  readonly address: string
}

export type Counters = NodeStatus['counters']

/** Each batch brings the counters, so they are known for a process that is killed later. */
export type Report = { readonly started: Addresses } | { readonly returns: Return[]; readonly counters: Counters }

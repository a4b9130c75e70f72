import type { ChannelContext, ChannelReceiver, ClusterChannel, Forward, Reply, Reservation } from '@wow/cluster-core'
import { DeadlineQueue } from '@wow/cluster-core/toolkit'
import { MemoryPeer, type PeerSetup } from './memory-peer.ts'
import type { Wires } from './wires.ts'

export interface MemoryChannelOptions {
  /** Default: one that the network has not given out before. */
  readonly address?: string
  /** The most forwards awaiting a reply from one peer. Default: 2,048. */
  readonly streams?: number
  /** Default: 5,000. */
  readonly connectTimeoutMs?: number
  /** Default: 2,000. */
  readonly answerGraceMs?: number
}

export class MemoryClusterChannel implements ClusterChannel {
  readonly address: string
  readonly answerGraceMs: number
  readonly #peers = new Map<string, MemoryPeer>()
  readonly #pendingReplies = new Set<Promise<unknown>>()
  #setup: PeerSetup | undefined
  #receiver: ChannelReceiver | undefined
  #closed = false

  constructor(
    private readonly wires: Wires,
    private readonly options: MemoryChannelOptions & { readonly address: string },
  ) {
    this.address = options.address
    this.answerGraceMs = options.answerGraceMs ?? 2000
  }

  /** How many reservations are held or waiting, over all peers. */
  get reservations(): number {
    return [...this.#peers.values()].reduce((sum, peer) => sum + peer.reservationCount, 0)
  }

  open({ service, clock, maxForwardBytes }: ChannelContext): void {
    if (this.#setup) throw new Error('This channel has already been opened. Give each node its own network.channel()')
    if (this.wires.endpoints.has(this.address)) throw new Error(`The address ${this.address} is in use`)
    const { wires, address: from, answerGraceMs } = this
    const { streams = 2048, connectTimeoutMs = 5000 } = this.options
    const deadlines = new DeadlineQueue(clock)
    this.#setup = { wires, deadlines, service, from, streams, connectTimeoutMs, answerGraceMs }
    wires.endpoints.set(from, {
      now: () => clock.now(),
      whenRunning: (callback) => clock.defer(callback),
      refusalReason: (senderService) => {
        if (this.#receiver === undefined) return 'nothing listens there'
        return senderService === service ? undefined : 'it belongs to another service'
      },
      receive: async (json) =>
        Buffer.byteLength(json) > maxForwardBytes ? { refused: 'TOO_LARGE' } : this.#receive(json),
      receiveSignal: (json) => this.#receiver?.onSignal?.(JSON.parse(json)),
      disconnect: (matches) => {
        for (const [to, peer] of this.#peers) if (matches(to)) peer.disconnect()
      },
    })
  }

  async listen(receiver: ChannelReceiver): Promise<string> {
    this.#receiver = receiver
    return this.address
  }

  isConnected(address: string): boolean {
    return this.#peers.get(address)?.isConnected === true
  }

  connect(address: string): Promise<void> {
    return this.#peer(address).connect()
  }

  reserve(address: string): Reservation {
    return this.#peer(address).reserve()
  }

  signal(address: string, signal: object): void {
    try {
      this.#peer(address).signal(JSON.stringify(signal))
    } catch {
      // Signals may be lost. So drop one that is not JSON, or that is sent before `open`.
    }
  }

  forget(address: string): void {
    const peer = this.#peers.get(address)
    peer?.whenIdle(() => {
      peer.close()
      this.#peers.delete(address)
    })
  }

  async close(timeoutMs: number): Promise<void> {
    if (this.#setup === undefined || this.#closed) return
    const { deadlines } = this.#setup
    this.#receiver = undefined
    if (this.#pendingReplies.size > 0)
      await deadlines.within(deadlines.clock.now() + timeoutMs, Promise.all(this.#pendingReplies))
    if (this.#pendingReplies.size > 0) this.#dropIncoming()
    this.#shutDown()
  }

  /** Simulates a killed process: all its connections break, and its address refuses new ones. */
  crash(): void {
    if (this.#setup === undefined || this.#closed) return
    this.#dropIncoming()
    this.#shutDown()
  }

  #dropIncoming(): void {
    for (const endpoint of this.wires.endpoints.values()) endpoint.disconnect((to) => to === this.address)
  }

  #shutDown(): void {
    if (!this.#closed) this.wires.endpoints.delete(this.address)
    this.#closed = true
    for (const peer of this.#peers.values()) peer.close()
    this.#setup?.deadlines.close()
  }

  #receive(forwardJson: string): Promise<Reply> {
    const reply = Promise.resolve(this.#receiver!.receive(JSON.parse(forwardJson) as Forward))
    const done = (): boolean => this.#pendingReplies.delete(answered)
    const answered: Promise<boolean> = reply.then(done, done)
    this.#pendingReplies.add(answered)
    return reply
  }

  #peer(address: string): MemoryPeer {
    if (this.#setup === undefined) throw new Error('The channel has not been opened')
    let peer = this.#peers.get(address)
    if (peer === undefined) {
      peer = new MemoryPeer(this.#setup, address)
      if (this.#closed) peer.close()
      this.#peers.set(address, peer)
    }
    return peer
  }
}

import { systemClock, type Clock } from '@wow/cluster-core'
import { optionNamesProblem } from '@wow/cluster-core/toolkit'
import { covers, type FaultScope, type Link, type Moment } from './faults.ts'
import { MemoryClusterChannel, type MemoryChannelOptions } from './memory-channel.ts'
import { seededRandom } from './seeded-random.ts'
import { Wires } from './wires.ts'

export interface MemoryNetworkOptions {
  /** Decides the jitter, and which forwards a fault hits. Default: 1. */
  readonly seed?: number
  /** Default: real time. */
  readonly clock?: Clock
  /** One way. Default: 0. */
  readonly latencyMs?: number
  /** Up to this much more for each message, which also reorders them. Default: 0. */
  readonly jitterMs?: number
}

export type Heal = () => void

/** Each fault returns the way to heal it. */
export interface MemoryNetwork {
  channel(options?: MemoryChannelOptions): MemoryClusterChannel
  /** Slows every message in that direction: forwards, replies and connects. */
  delay(delayMs: number, scope?: FaultScope): Heal
  /** Loses a forward, or its reply, without a word. The scope names the forward's sender and receiver. */
  drop(moment: Moment, scope?: FaultScope): Heal
  /** Resets a forward's stream. The scope names the forward's sender and receiver. */
  reset(moment: Moment, scope?: FaultScope): Heal
  /** Breaks the connections in that direction, and refuses new ones. */
  cut(link?: Link): Heal
  /** Swallows every message in that direction, so that nobody notices but by waiting. */
  blackHole(link?: Link): Heal
  /** The receiver takes only so many forwards at a time from each sender. */
  capStreams(streams: number, link?: Link): Heal
  healAll(): void
}

export function memoryNetwork(options: MemoryNetworkOptions = {}): MemoryNetwork {
  checkNames('memoryNetwork', options, ['seed', 'clock', 'latencyMs', 'jitterMs'])
  const { seed = 1, clock = systemClock, latencyMs = 0, jitterMs = 0 } = options
  const wires = new Wires(clock, seededRandom(seed), { latencyMs, jitterMs })
  const { faults } = wires
  let channels = 0
  return {
    channel(channelOptions = {}) {
      checkNames('channel', channelOptions, ['address', 'streams', 'connectTimeoutMs', 'answerGraceMs'])
      return new MemoryClusterChannel(wires, {
        ...channelOptions,
        address: channelOptions.address ?? `memory:${++channels}`,
      })
    },
    delay: (delayMs, scope = {}) => faults.add('delay', scope, delayMs),
    drop: (moment, scope = {}) => faults.add(`drop ${moment}`, scope),
    reset: (moment, scope = {}) => faults.add(`reset ${moment}`, scope),
    cut(link = {}) {
      for (const [from, endpoint] of wires.endpoints) endpoint.disconnect((to) => covers(link, from, to))
      return faults.add('cut', link)
    },
    blackHole: (link = {}) => faults.add('black-hole', link),
    capStreams: (streams, link = {}) => faults.add('cap', link, streams),
    healAll: () => faults.clear(),
  }
}

function checkNames(caller: string, options: object, names: readonly string[]): void {
  const problem = optionNamesProblem(options, names)
  if (problem !== undefined) throw new TypeError(`${caller}: ${problem}`)
}

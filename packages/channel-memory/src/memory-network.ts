import { systemClock, type Clock } from '@wow/cluster-core'
import { checkOptions, checkValue } from './check-options.ts'
import { covers, type FaultScope, type Link, type Moment } from './faults.ts'
import { MemoryClusterChannel, type MemoryChannelOptions } from './memory-channel.ts'
import { seededRandom } from './seeded-random.ts'
import { Wires } from './wires.ts'

export interface MemoryNetworkOptions {
  /** Decides the jitter, and which forwards a fault hits. Default: 1. */
  readonly seed?: number
  /** Default: real time. */
  readonly clock?: Clock
  /** The one-way delay of each message. Default: 0. */
  readonly latencyMs?: number
  /** The most random delay added to each message. It can reorder messages. Default: 0. */
  readonly jitterMs?: number
}

export type Heal = () => void

/** Each method that adds a fault returns a function that heals it. */
export interface MemoryNetwork {
  channel(options?: MemoryChannelOptions): MemoryClusterChannel
  /** Slows every message in that direction: forwards, replies, signals and connects. */
  delay(delayMs: number, scope?: FaultScope): Heal
  /** Silently loses a forward or its reply. `before-delivery` loses signals too. The scope is that of the forward. */
  drop(moment: Moment, scope?: FaultScope): Heal
  /** Loses signals, and lets forwards pass. */
  dropSignals(scope?: FaultScope): Heal
  /** Resets a forward's stream. The scope names the forward's sender and receiver. */
  reset(moment: Moment, scope?: FaultScope): Heal
  /** Breaks the connections in that direction, and refuses new ones. */
  cut(link?: Link): Heal
  /** Silently loses every message in that direction. */
  blackHole(link?: Link): Heal
  /** Limits how many forwards the receiver takes at a time from each sender. */
  capStreams(streams: number, link?: Link): Heal
  healAll(): void
}

const LINK = { from: 'an address', to: 'an address' } as const
const SCOPE = { ...LINK, probability: 'a number from 0 to 1', times: 'an integer of at least 1' } as const

export function memoryNetwork(options: MemoryNetworkOptions = {}): MemoryNetwork {
  checkOptions('memoryNetwork', options, {
    seed: 'an integer',
    clock: 'a clock',
    latencyMs: 'a number of at least 0',
    jitterMs: 'a number of at least 0',
  })
  const { seed = 1, clock = systemClock, latencyMs = 0, jitterMs = 0 } = options
  const wires = new Wires(clock, seededRandom(seed), { latencyMs, jitterMs })
  const { faults } = wires
  let channels = 0

  function addLoss(verb: 'drop' | 'reset', moment: Moment, scope: FaultScope = {}): Heal {
    checkValue(`${verb}: the moment`, moment, '"before-delivery" or "after-delivery"')
    checkOptions(verb, scope, SCOPE)
    return faults.add(`${verb} ${moment}`, scope)
  }

  return {
    channel(channelOptions = {}) {
      checkOptions('channel', channelOptions, {
        address: 'an address',
        streams: 'an integer of at least 1',
        connectTimeoutMs: 'a number of at least 0',
        answerGraceMs: 'a number of at least 0',
      })
      const address = channelOptions.address ?? `memory:${++channels}`
      return new MemoryClusterChannel(wires, { ...channelOptions, address })
    },
    delay(delayMs, scope = {}) {
      checkValue('delay: delayMs', delayMs, 'a number of at least 0')
      checkOptions('delay', scope, SCOPE)
      return faults.add('delay', scope, delayMs)
    },
    drop: (moment, scope) => addLoss('drop', moment, scope),
    dropSignals(scope = {}) {
      checkOptions('dropSignals', scope, SCOPE)
      return faults.add('drop signal', scope)
    },
    reset: (moment, scope) => addLoss('reset', moment, scope),
    cut(link = {}) {
      checkOptions('cut', link, LINK)
      for (const [from, endpoint] of wires.endpoints) endpoint.disconnect((to) => covers(link, from, to))
      return faults.add('cut', link)
    },
    blackHole(link = {}) {
      checkOptions('blackHole', link, LINK)
      return faults.add('black-hole', link)
    },
    capStreams(streams, link = {}) {
      checkValue('capStreams: streams', streams, 'an integer of at least 0')
      checkOptions('capStreams', link, LINK)
      return faults.add('cap', link, streams)
    },
    healAll: () => faults.clear(),
  }
}

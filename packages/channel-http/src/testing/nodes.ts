import {
  ClusterChannelError,
  type ChannelContext,
  type ChannelReceiver,
  type Forward,
  type Notice,
  type Reply,
} from '@wow/cluster-core'
import { onTestFinished } from 'vitest'
import { httpChannel, type HttpChannelOptions } from '../index.ts'
import { skippingClock } from './skipping-clock.ts'

export const FORMS = [
  { form: 'pipelined', pipelineDepth: 2048 },
  { form: 'one POST per forward', pipelineDepth: 0 },
]

export const MIB = 1024 * 1024

export interface NodeOptions extends HttpChannelOptions {
  readonly context?: Partial<ChannelContext>
  readonly clockAheadMs?: number
}

export function command(requestId: string, body?: unknown) {
  return { context: 'bank', aggregate: 'account', id: 'alice', type: 'deposit', requestId, body }
}

export function committed(requestId: string, value?: unknown): Reply {
  return { result: { status: 'committed', code: 'OK', requestId, value } }
}

export function echo({ command }: Forward): Reply {
  return committed(command.requestId, command.body)
}

export function ids(count: number, prefix = 'r'): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`)
}

/** `answered`, `unsent` or `unknown`. Any error but the channel's own fails the test. */
export function outcome(promise: Promise<unknown>): Promise<string> {
  return promise.then(
    () => 'answered',
    (error) => {
      if (!(error instanceof ClusterChannelError)) throw error
      return error.unsent ? 'unsent' : 'unknown'
    },
  )
}

/** An open channel, which is closed when the test ends. */
export function openNode({ context, clockAheadMs, ...options }: NodeOptions = {}) {
  const channel = httpChannel(options)
  const clock = skippingClock(clockAheadMs)
  const notices: Notice[] = []
  const notify = (notice: Notice) => void notices.push(notice)
  channel.open({
    service: 'bank',
    clock,
    notify,
    maxForwardBytes: 2 * MIB,
    maxReplyBytes: 17 * MIB,
    maxInFlightBytes: 64 * MIB,
    ...context,
  })
  onTestFinished(() => channel.close(0))

  async function send(address: string, requestId: string, { body = undefined as unknown, timeoutMs = 60_000 } = {}) {
    const deadline = clock.now() + timeoutMs
    const reservation = channel.reserve(address)
    if (reservation.turn) await reservation.turn
    return reservation.send({ commandJson: JSON.stringify(command(requestId, body)), deadline })
  }

  return { channel, clock, notices, send }
}

export async function listeningNode(options: NodeOptions = {}, receive: ChannelReceiver['receive'] = echo) {
  const node = openNode(options)
  const received: Forward[] = []
  const signals: unknown[] = []
  const address = await node.channel.listen({
    onSignal: (signal) => void signals.push(signal),
    receive(forward) {
      received.push(forward)
      return receive(forward)
    },
  })
  return { ...node, address, port: Number(address.split(':').at(-1)), received, signals }
}

/** Echoes forwards, but those whose request id starts with `slow` only after `release`. */
export function gate() {
  const { promise, resolve } = Promise.withResolvers<void>()
  const receive = (forward: Forward) =>
    forward.command.requestId.startsWith('slow') ? promise.then(() => echo(forward)) : echo(forward)
  return { receive, release: () => resolve() }
}

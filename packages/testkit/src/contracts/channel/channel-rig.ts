import {
  ClusterChannelError,
  systemClock,
  type ClusterChannel,
  type Forward,
  type OutgoingForward,
  type Reply,
} from '@wow/cluster-core'

export interface ChannelLimits {
  /** How many forwards may be open to one peer. */
  readonly places: number
  readonly answerGraceMs: number
}

/** Makes channels that can reach each other and run in real time. */
export type ChannelMaker = (limits: ChannelLimits) => ClusterChannel

export const MAX_FORWARD_BYTES = 2 * 1024 * 1024

export interface Listener {
  readonly channel: ClusterChannel
  readonly address: string
  /** In order of arrival. */
  readonly received: Forward[]
  readonly signals: unknown[]
}

/** Makes the channels of one check, and closes them afterwards. */
export class ChannelRig {
  readonly #channels: ClusterChannel[] = []

  constructor(private readonly make: ChannelMaker) {}

  sender(options: Partial<ChannelLimits> & { service?: string } = {}): ClusterChannel {
    const { places = 8, answerGraceMs = 10_000, service = 'shop' } = options
    const channel = this.make({ places, answerGraceMs })
    this.#channels.push(channel)
    const limits = { maxForwardBytes: MAX_FORWARD_BYTES, maxReplyBytes: 2 * MAX_FORWARD_BYTES }
    channel.open({ service, clock: systemClock, notify: () => {}, ...limits })
    return channel
  }

  async listener(answer: (forward: Forward) => Reply | Promise<Reply> = echo): Promise<Listener> {
    const channel = this.sender()
    const received: Forward[] = []
    const signals: unknown[] = []
    const address = await channel.listen({
      onSignal: (signal) => void signals.push(signal),
      receive(forward) {
        received.push(forward)
        return answer(forward)
      },
    })
    return { channel, address, received, signals }
  }

  async close(): Promise<void> {
    await Promise.all(this.#channels.map((channel) => channel.close(0)))
  }
}

export function echo({ command }: Forward): Reply {
  return { result: { status: 'committed', code: 'OK', requestId: command.requestId, value: command.body } }
}

export interface TestForward {
  readonly requestId?: string
  readonly body?: unknown
  readonly timeoutMs?: number
  readonly fieldsJson?: string
}

export function outgoing({
  requestId = 'request',
  body,
  timeoutMs = 10_000,
  fieldsJson,
}: TestForward = {}): OutgoingForward {
  const command = { context: 'shop', aggregate: 'cart', id: 'one', type: 'add', requestId, body }
  return { commandJson: JSON.stringify(command), fieldsJson, deadline: systemClock.now() + timeoutMs }
}

/** Connects, reserves and sends, as the router does. An error of the channel comes back as `unsent` or `in doubt`. */
export async function forward(
  from: ClusterChannel,
  address: string,
  what?: TestForward,
): Promise<Reply | 'unsent' | 'in doubt'> {
  try {
    await from.connect(address)
    const reservation = from.reserve(address)
    await reservation.turn
    return await reservation.send(outgoing(what))
  } catch (error) {
    if (!(error instanceof ClusterChannelError)) throw error
    return error.unsent ? 'unsent' : 'in doubt'
  }
}

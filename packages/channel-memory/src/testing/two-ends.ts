import type { ClusterChannelError, Forward } from '@wow/cluster-core'
import type { MemoryChannelOptions } from '../memory-channel.ts'
import { memoryNetwork, type MemoryNetworkOptions } from '../memory-network.ts'
import { virtualClock } from '../virtual-clock.ts'

/** The channel `a`, connected to `b`, which takes `workMs` to answer. A message takes 1 ms, and the grace is 100. */
export async function twoEnds(options: MemoryNetworkOptions = {}, senderOptions: MemoryChannelOptions = {}) {
  const clock = virtualClock()
  const network = memoryNetwork({ clock, latencyMs: 1, ...options })
  const open = (channelOptions: MemoryChannelOptions, service = 'chat') => {
    const channel = network.channel({ answerGraceMs: 100, ...channelOptions })
    channel.open({ service, clock, notify: () => {}, maxForwardBytes: 1000, maxReplyBytes: 1000 })
    return channel
  }
  const [a, b] = [open({ address: 'a', ...senderOptions }), open({ address: 'b' })]
  const owner = { workMs: 0, received: [] as Forward[], signals: [] as { signal: { number: number }; at: number }[] }
  await b.listen({
    onSignal: (signal) => void owner.signals.push({ signal: signal as { number: number }, at: clock.now() }),
    async receive(forward) {
      owner.received.push(forward)
      await new Promise<void>((resolve) => clock.setTimer(owner.workMs, resolve))
      return { result: { status: 'committed', code: 'OK', requestId: forward.command.requestId, value: null } }
    },
  })
  await clock.run(a.connect('b'))

  /** Forwards with 1,000 ms to go, and says what came of it and when, such as `OK after 2`. */
  async function send(requestId = 'r', from = a): Promise<string> {
    const start = clock.now()
    const reservation = from.reserve('b')
    let end: string
    try {
      if (reservation.turn) await reservation.turn
      const reply = await reservation.send({ commandJson: JSON.stringify({ requestId }), deadline: start + 1000 })
      end = reply.result ? reply.result.code : reply.refused
    } catch (error) {
      end = { true: 'unsent', false: 'in doubt' }[`${(error as ClusterChannelError).unsent}`]
    }
    return `${end} after ${clock.now() - start}`
  }

  const sendAll = (count: number) => clock.run(Promise.all(Array.from({ length: count }, (_, id) => send(`${id}`))))
  return { clock, network, a, b, owner, open, send, sendAll }
}

import moleculer from 'moleculer'
import type { Participant } from '../../src/harness/participant.ts'
import { checkReceipt, noteOf, orderNumber, price, type ForwardConfig } from '../../src/forward/work.ts'

export async function start(config: ForwardConfig & { ports: [number, number] }): Promise<Participant> {
  const { ports, calls } = config
  const note = noteOf(config)
  let effects = 0
  let count = 0
  const broker = new moleculer.ServiceBroker({
    nodeID: calls ? 'caller' : 'owner',
    logger: false,
    // As in Moleculer's project template. Without it a call has no deadline, and each of Wow's has one.
    requestTimeout: 10_000,
    transporter: {
      type: 'TCP',
      // By default it broadcasts to find its peers.
      options: {
        udpDiscovery: false,
        maxPacketSize: 2 ** 26,
        urls: `127.0.0.1:${ports[0]}/owner,127.0.0.1:${ports[1]}/caller`,
      },
    },
  })
  if (!calls) {
    broker.createService({
      name: 'cart',
      actions: {
        order(context: { params: unknown }) {
          effects++
          return price(context.params)
        },
      },
    })
  }
  await broker.start()

  async function operation(): Promise<void> {
    const order = orderNumber(++count, note)
    checkReceipt(order, await broker.call('cart.order', order))
  }

  return {
    ready: async () => void (await broker.waitForServices('cart', 30_000, 50)),
    operation: calls ? operation : undefined,
    effects: () => effects,
    stop: () => broker.stop(),
  }
}

// One POST for each call, with no routing and no deadline: the floor for that form.
import { once } from 'node:events'
import { createServer } from 'node:http2'
import { H2CClient } from 'undici'
import type { Participant } from '../harness/participant.ts'
import { checkReceipt, noteOf, orderNumber, price, type ForwardConfig } from './work.ts'

const HEADERS = { 'content-type': 'application/json' }

export function start(config: ForwardConfig & { port: number }): Promise<Participant> {
  return config.calls ? call(config.port, noteOf(config)) : serve(config.port)
}

async function serve(port: number): Promise<Participant> {
  let effects = 0
  const server = createServer().on('stream', (stream) => {
    const chunks: Buffer[] = []
    stream.on('data', (chunk: Buffer) => chunks.push(chunk))
    stream.on('end', () => {
      effects++
      stream.respond({ ':status': 200, ...HEADERS })
      stream.end(JSON.stringify(price(JSON.parse(Buffer.concat(chunks).toString()))))
    })
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return { effects: () => effects, stop: async () => void server.close() }
}

async function call(port: number, note: string): Promise<Participant> {
  const client = new H2CClient(`http://127.0.0.1:${port}`, { maxConcurrentStreams: 100, pipelining: 100 })
  let count = 0
  return {
    async operation() {
      const order = orderNumber(++count, note)
      const { body } = await client.request({
        method: 'POST',
        path: '/order',
        headers: HEADERS,
        body: JSON.stringify(order),
      })
      checkReceipt(order, await body.json())
    },
    effects: () => 0,
    stop: () => client.close(),
  }
}

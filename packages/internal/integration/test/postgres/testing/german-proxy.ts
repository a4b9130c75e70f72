import { connect, createServer } from 'node:net'
import { pipeline } from 'node:stream'
import { listenOnLoopback, LOOPBACK } from '@wow/rig/loopback'
import { onTestFinished } from 'vitest'

const SEVERITIES: Record<string, string> = { ERROR: 'FEHLER', WARNING: 'WARNUNG', NOTICE: 'HINWEIS' }
const HEADER_BYTES = 5

/** Changes the fields of errors and notices that `lc_messages` translates, so no locale is needed. Gives its port. */
export async function startGermanProxy(serverPort: number): Promise<number> {
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ port: serverPort, host: LOOPBACK, noDelay: true })
    pipeline(client, server, translateStream, client, () => {})
  })
  onTestFinished(() => void proxy.close())
  return listenOnLoopback(proxy)
}

async function* translateStream(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest = Buffer.alloc(0)
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk])
    while (rest.length >= HEADER_BYTES && rest.length > rest.readInt32BE(1)) {
      const message = rest.subarray(0, 1 + rest.readInt32BE(1))
      rest = rest.subarray(message.length)
      yield 'EN'.includes(String.fromCharCode(message[0]!)) ? translate(message) : message
    }
  }
}

function translate(message: Buffer): Buffer {
  const fields = String(message.subarray(HEADER_BYTES))
    .split('\0')
    .map((field) => {
      if (field.startsWith('S')) return `S${SEVERITIES[field.slice(1)] ?? field.slice(1)}`
      return /^[MDHW]/.test(field) ? `${field[0]}übersetzter Text` : field
    })
  const translated = Buffer.concat([message.subarray(0, HEADER_BYTES), Buffer.from(fields.join('\0'))])
  translated.writeInt32BE(translated.length - 1, 1)
  return translated
}

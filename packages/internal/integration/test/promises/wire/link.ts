// Both ends of the internal port in plain HTTP/2, sharing no code or constant with the channel.
import { once } from 'node:events'
import { connect, createServer, type ServerHttp2Stream } from 'node:http2'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'

export const FORMS = { post: 'application/json', pipeline: 'application/x-ndjson' } as const
export type Form = keyof typeof FORMS

export const SERVICE = 'bank'
export const SECRET = 'recorded'
const PATHS = { forward: '/wow/internal/forward', signals: '/wow/internal/signals' } as const
const CREDENTIALS = { 'wow-service': SERVICE, authorization: `Bearer ${SECRET}` }

async function post(address: string, headers: object, body: string) {
  const session = connect(`http://${address}`)
  try {
    const stream = session.request({ ':method': 'POST', ...CREDENTIALS, ...headers }).end(body)
    const [[response], answer] = await Promise.all([once(stream, 'response'), text(stream)])
    return { status: response[':status'] as number, answer }
  } finally {
    session.close()
  }
}

export async function sendForward(address: string, form: Form, forward: string): Promise<string> {
  const headers = { ':path': PATHS.forward, 'content-type': FORMS[form] }
  const { status, answer } = await post(address, headers, form === 'post' ? forward : `${forward}\n`)
  if (status !== 200) throw new Error(`${status}: ${answer}`)
  return answer.trimEnd()
}

/** `list` is a JSON array, whatever the form. */
export async function sendSignals(address: string, form: Form, list: string): Promise<void> {
  const body =
    form === 'post'
      ? list
      : JSON.parse(list)
          .map((signal: unknown) => `${JSON.stringify(signal)}\n`)
          .join('')
  const { status, answer } = await post(address, { ':path': PATHS.signals, 'content-type': FORMS[form] }, body)
  if (status !== 204) throw new Error(`${status}: ${answer}`)
}

/** readline would also break lines at U+2028, which JSON leaves as it is. */
async function* linesOf(stream: ServerHttp2Stream): AsyncGenerator<string> {
  let rest = ''
  for await (const chunk of stream.setEncoding('utf8').iterator({ destroyOnReturn: false })) {
    const lines = (rest + chunk).split('\n')
    rest = lines.pop()!
    yield* lines
  }
}

/** Stands in for a node that takes forwards and signals in one form, and turns down any other request. */
export async function startPeer(form: Form, answer: (forward: string) => string | Promise<string>) {
  const signals: string[] = []
  const clock = () => ({ 'wow-clock': performance.now() })

  async function serve(stream: ServerHttp2Stream): Promise<void> {
    stream.respond({ ':status': 200, ...clock() })
    if (form === 'post') return void stream.end(await answer(await text(stream)))
    for await (const line of linesOf(stream)) stream.write(`${await answer(line)}\n`)
    stream.end()
  }

  const server = createServer().on('stream', async (stream: ServerHttp2Stream, headers) => {
    const respond = (status: number, more = {}) =>
      stream.respond({ ':status': status, ...clock(), ...more }, { endStream: true })
    const request = `${headers[':method']} ${headers[':path']} ${headers['content-type'] ?? ''}`
    const offered = form === 'post' ? FORMS.post : `${FORMS.post}, ${FORMS.pipeline}`
    if (request === `HEAD ${PATHS.forward} `)
      return respond(204, { 'accept-post': offered, ...(form === 'pipeline' && { 'wow-accept-signals': offered }) })
    if (Object.entries(CREDENTIALS).some(([name, value]) => headers[name] !== value)) return respond(401)
    if (request === `POST ${PATHS.forward} ${FORMS[form]}`) return serve(stream)
    if (request !== `POST ${PATHS.signals} ${FORMS[form]}`) return respond(404)
    if (form === 'post') signals.push(await text(stream))
    else for await (const line of linesOf(stream)) signals.push(`[${line}]`)
    respond(204)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { address: `127.0.0.1:${(server.address() as AddressInfo).port}`, signals, stop: () => void server.close() }
}

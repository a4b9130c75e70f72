import type { IncomingHttpHeaders, ServerHttp2Session } from 'node:http2'
import type { Socket } from 'node:net'
import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'

/** Counted from when the socket is accepted. Traffic does not extend it. */
const TIMEOUT_MS = 20_000
/** Lets the GOAWAY and the last responses go out. */
const GOAWAY_MS = 1000

interface Unauthenticated {
  deadline: Deadline
  session?: ServerHttp2Session
}

/** Closes each socket that sends no request with valid credentials in time. A node sends them in its first HEAD. */
export class AuthenticationTimeout {
  /** Keyed by address, since a session does not expose the socket below its TLS layer. */
  readonly #unauthenticated = new Map<string, Unauthenticated>()

  constructor(private readonly environment: Environment) {}

  watchSocket(socket: Socket): void {
    const { deadlines, context } = this.environment
    const addresses = addressesOf(socket)
    const endsAt = context.clock.now() + TIMEOUT_MS
    const entry: Unauthenticated = {
      deadline: deadlines.add(endsAt, () => {
        entry.deadline = deadlines.add(endsAt + GOAWAY_MS, () => socket.destroy())
        entry.session?.close()
      }),
    }
    this.#unauthenticated.set(addresses, entry)
    socket.on('close', () => {
      deadlines.cancel(entry.deadline)
      if (this.#unauthenticated.get(addresses) === entry) this.#unauthenticated.delete(addresses)
    })
  }

  watchSession(session: ServerHttp2Session): void {
    const { deadlines, credentials } = this.environment
    const entry = this.#unauthenticated.get(addressesOf(session.socket))
    if (entry === undefined) return
    entry.session = session
    const onStream = (_: unknown, headers: IncomingHttpHeaders): void => {
      if (credentials.check(headers)) return
      deadlines.cancel(entry.deadline)
      session.off('stream', onStream)
    }
    session.on('stream', onStream)
  }
}

function addressesOf({ localAddress, remoteAddress, remotePort }: Socket): string {
  return `${localAddress} ${remoteAddress} ${remotePort}`
}

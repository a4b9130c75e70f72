import type { IncomingHttpHeaders, ServerHttp2Session } from 'node:http2'
import type { Socket } from 'node:net'
import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'

/** Counted from the accept, so nothing that a socket sends extends it. */
const PROBATION_MS = 20_000
/** Lets the GOAWAY and the last responses go out. */
const GOAWAY_MS = 1000

interface Newcomer {
  deadline: Deadline
  session?: ServerHttp2Session
}

/** Closes each socket that brings no request with valid credentials in time. A node's first request, the HEAD, has them. */
export class Probation {
  /** By their addresses, since a session does not give out the socket below its TLS layer. */
  readonly #newcomers = new Map<string, Newcomer>()

  constructor(private readonly environment: Environment) {}

  watchSocket(socket: Socket): void {
    const { deadlines, context } = this.environment
    const addresses = addressesOf(socket)
    const endsAt = context.clock.now() + PROBATION_MS
    const newcomer: Newcomer = {
      deadline: deadlines.add(endsAt, () => {
        newcomer.deadline = deadlines.add(endsAt + GOAWAY_MS, () => socket.destroy())
        newcomer.session?.close()
      }),
    }
    this.#newcomers.set(addresses, newcomer)
    socket.on('close', () => {
      deadlines.cancel(newcomer.deadline)
      if (this.#newcomers.get(addresses) === newcomer) this.#newcomers.delete(addresses)
    })
  }

  watchSession(session: ServerHttp2Session): void {
    const { deadlines, credentials } = this.environment
    const newcomer = this.#newcomers.get(addressesOf(session.socket))
    if (newcomer === undefined) return
    newcomer.session = session
    const onStream = (_: unknown, headers: IncomingHttpHeaders): void => {
      if (credentials.check(headers)) return
      deadlines.cancel(newcomer.deadline)
      session.off('stream', onStream)
    }
    session.on('stream', onStream)
  }
}

function addressesOf({ localAddress, remoteAddress, remotePort }: Socket): string {
  return `${localAddress} ${remoteAddress} ${remotePort}`
}

import type { Socket } from 'node:net'
import { buildConnector, Client } from 'undici'

export interface SocketEvents {
  /** The peer takes no new streams. Those that it has may still be answered. */
  goAway(): void
  /** May come twice. */
  closed(cause?: unknown): void
}

export interface SingleSocketClient {
  readonly client: Client
  /** Cuts the socket, in whatever state it is. */
  destroy(): void
}

/** undici would drop an idle connection after 4 s. This is the longest that a timer can wait. */
const KEEP_ALIVE_MS = 2 ** 31 - 1

/**
 * An undici client that never reconnects. Left to itself it would move waiting requests to a new socket, which may
 * lead to another process with another clock. Those requests now wait for ever, and their owners fail them.
 */
export function singleSocketClient(address: string, maxStreams: number, events: SocketEvents): SingleSocketClient {
  const connectorOptions = { useH2c: true, timeout: 0 }
  const connect = buildConnector(connectorOptions)
  let socket: Socket | undefined
  const client = new Client(`http://${address}`, {
    connect(target, callback) {
      if (socket) return
      // The connector returns its socket, though its type does not say so.
      socket = connect(target, callback) as unknown as Socket
      // Streams fail before the socket closes, and the next forward must not be given to a socket that is dead.
      socket.on('error', events.closed).on('close', () => events.closed())
    },
    // Forwards have deadlines of their own, and a slow peer must not cost them the connection.
    headersTimeout: 0,
    bodyTimeout: 0,
    keepAliveTimeout: KEEP_ALIVE_MS,
    h2Options: { maxConcurrentStreams: maxStreams, pingInterval: 0 },
  })
  client.on('disconnect', () => {
    if (!socket?.destroyed) events.goAway()
  })
  return { client, destroy: () => void socket?.destroy() }
}

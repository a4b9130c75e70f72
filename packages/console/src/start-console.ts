import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import type { AddressInfo, Socket } from 'node:net'
import { parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { consoleHandler } from './handlers.ts'
import { checkInspectable, type Inspectable } from './site.ts'

const LOOPBACK = '127.0.0.1'
/** Prevents DNS rebinding, where the browser sends another site's name as the host. Any port passes, for tunnels. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i
const MAX_CONNECTIONS = 256
/** How long a socket may go without an allowed request, whatever else it sends. */
const UNUSED_MS = 10_000

export interface StartConsoleOptions {
  /** Default: a free one. */
  readonly port?: number | undefined
}

export interface RunningConsole {
  readonly url: string
  /** Closes the port and its connections, and leaves the node running. It may be called twice. */
  stop(): Promise<void>
}

const optionsSchema = z.strictObject({ port: z.int().min(0).max(65_535).default(0) })

/** Serves the console to everyone on this machine, and to nobody else. */
export async function startConsole(node: Inspectable, options: StartConsoleOptions = {}): Promise<RunningConsole> {
  checkInspectable('startConsole', node)
  const { port } = parseOptions('startConsole', optionsSchema, options)
  const server = createConsoleServer(node)
  server.maxConnections = MAX_CONNECTIONS
  // A failed accept, such as when file descriptors run out, must not crash the application.
  server.on('error', () => {})
  await once(server.listen(port, LOOPBACK), 'listening')
  let stopping: Promise<void> | undefined
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    stop: () => (stopping ??= new Promise((resolve) => server.close(() => resolve()).closeAllConnections())),
  }
}

function isAllowed({ headers }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(headers.host ?? '')
}

/** Closes unused sockets itself, since any byte or forbidden request resets the idle timeouts of Node.js. */
function createConsoleServer(node: Inspectable): Server {
  const handle = consoleHandler(node, { authorize: isAllowed })
  const uses = new WeakMap<Socket, { openRequests: number; readonly timer: NodeJS.Timeout }>()
  const server = createServer(async (request, response) => {
    if (!isAllowed(request)) return handle(request, response)
    const use = uses.get(request.socket)!
    use.openRequests++
    await handle(request, response)
    use.openRequests--
    use.timer.refresh()
  })
  return server.on('connection', (socket) => {
    const use = { openRequests: 0, timer: setTimeout(() => use.openRequests === 0 && socket.destroy(), UNUSED_MS) }
    uses.set(socket, use)
    socket.on('close', () => clearTimeout(use.timer))
  })
}

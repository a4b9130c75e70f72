import { createServer } from 'node:net'
import { Link } from './link.ts'
import { listenOnLoopback } from './loopback.ts'

export interface FaultProxy {
  readonly port: number
  /** Holds back everything, on open and new connections. A new one is accepted, and then hears nothing. */
  blackHole(): void
  /** Holds back everything on the open connections only, as a firewall does that has forgotten them. */
  blackHoleExisting(): void
  /** Holds everything that arrives from now on for this long, in each direction. */
  delay(ms: number): void
  /** Resets the open connections. */
  cutConnections(): void
  /** Resets the open connections, and each new one as it arrives. */
  refuse(): void
  /** Ends every fault, and delivers in order what was held back. */
  heal(): void
  /** Resets the open connections, ends every fault, and leads new connections to another port on loopback. */
  redirect(port: number): void
  stop(): Promise<void>
}

/** A TCP proxy from a free port on loopback to `targetPort` on loopback. */
export async function startProxy(targetPort: number): Promise<FaultProxy> {
  const links = new Set<Link>()
  let newcomers: 'pass' | 'hold' | 'refuse' = 'pass'
  let delayMs = 0

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const link: Link = new Link(client, {
      targetPort,
      dark: newcomers !== 'pass',
      delayMs: () => delayMs,
      onClosed: () => links.delete(link),
    })
    links.add(link)
    if (newcomers === 'refuse') link.cut()
  })

  const proxy: FaultProxy = {
    port: await listenOnLoopback(server),
    blackHole() {
      newcomers = 'hold'
      proxy.blackHoleExisting()
    },
    blackHoleExisting: () => links.forEach((link) => link.setDark(true)),
    delay: (ms) => void (delayMs = ms),
    cutConnections: () => links.forEach((link) => link.cut()),
    refuse() {
      newcomers = 'refuse'
      proxy.cutConnections()
    },
    heal() {
      newcomers = 'pass'
      delayMs = 0
      for (const link of links) link.setDark(false)
    },
    redirect(port) {
      targetPort = port
      proxy.cutConnections()
      proxy.heal()
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve))
      proxy.refuse()
      await closed
    },
  }
  return proxy
}

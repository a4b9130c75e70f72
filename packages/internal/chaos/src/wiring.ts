// The proxy and the replica that a scenario asks for.
import { startProxy, startReplica, type FaultProxy, type PostgresServer, type Replica } from '@wow/rig'
import { freePort, LOOPBACK } from '@wow/rig/loopback'
import { newSchema, type NodeSetup, type SchemaLocation } from 'demo'
import type { Scenario } from './scenario.ts'

export interface Wiring {
  /** Where the nodes and the check find the store. */
  readonly location: SchemaLocation
  readonly victimSetup?: Partial<NodeSetup>
  readonly proxy?: FaultProxy
  readonly replica?: Replica
}

export async function wire({ proxied, replicated }: Scenario, database: PostgresServer): Promise<Wiring> {
  const location = newSchema(database.url)
  if (replicated) {
    const replica = await startReplica(database)
    const proxy = await startProxy(database.port)
    return { location: through(proxy, location), proxy, replica }
  }
  if (proxied === undefined) return { location }
  if (proxied === 'peers') {
    const port = await freePort()
    const proxy = await startProxy(port)
    return { location, proxy, victimSetup: { channel: { port, advertise: `${LOOPBACK}:${proxy.port}` } } }
  }
  const proxy = await startProxy(database.port)
  return { location, proxy, victimSetup: { location: through(proxy, location) } }
}

function through(proxy: FaultProxy, location: SchemaLocation): SchemaLocation {
  const url = new URL(location.url)
  url.port = String(proxy.port)
  return { ...location, url: url.href }
}

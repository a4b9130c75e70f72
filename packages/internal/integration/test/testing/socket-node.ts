import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { joinCluster, type ClusterOptions } from '@wow/cluster-core'
import { onTestFinished } from 'vitest'

/** A node on real sockets and real time, which is stopped when the test ends. */
export async function join(
  options: Partial<ClusterOptions> & Pick<ClusterOptions, 'leases'>,
  channelOptions: HttpChannelOptions = {},
) {
  const logged: string[] = []
  const log = (_fields: object, message: string) => void logged.push(message)
  const channel = httpChannel(channelOptions)
  const cluster = await joinCluster({
    service: 'chat',
    contexts: ['rooms'],
    channel,
    whenOwnerAway: 'run-here',
    execute: () => ({ status: 'committed' }),
    renewIntervalMs: 100,
    logger: { info() {}, warn: log, error: log },
    ...options,
  })
  onTestFinished(() => cluster.stop())
  const post = (id: string) => cluster.route({ context: 'rooms', aggregate: 'room', id, type: 'post' })
  return { cluster, channel, logged, post }
}

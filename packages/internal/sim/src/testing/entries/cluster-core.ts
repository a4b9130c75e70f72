import type { ClusterOptions } from '@wow/cluster-core'
import { prepareCluster as prepareSoundCluster } from '@wow/cluster-core/internal'
import { planted } from '../planted-fault.ts'
import { overlay } from '../wrap.ts'

export * from '@wow/cluster-core/internal'

export function prepareCluster(options: ClusterOptions): ReturnType<typeof prepareSoundCluster> {
  const prepared = prepareSoundCluster({ ...options, ...planted.clusterOptions?.(options) })
  return { ...prepared, cluster: overlay(prepared.cluster, planted.cluster?.(prepared.cluster)) }
}

import type { WowClient, WowNode } from '@wow/kernel'
import { ClusterMember, type Machine } from './cluster-member.ts'

/** A real node or client, with the faults that a test can cause. */
export type TestCaller<Real extends WowClient = WowClient> = ClusterMember & Real
export type TestNode = TestCaller<WowNode>

export function testCaller<Real extends WowClient>(machine: Machine, { stop, ...rest }: Real): TestCaller<Real> {
  return Object.assign(new ClusterMember(machine, stop), rest as Real)
}

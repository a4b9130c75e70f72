// What `testCluster` is built from. The testkit does not export it, since only our own fixtures need it.
export { ClusterMember, type Machine } from '../../../../testkit/dist/cluster/cluster-member.js'
export { interceptCalls } from '../../../../testkit/dist/cluster/store-link.js'
export { testCaller } from '../../../../testkit/dist/cluster/test-caller.js'
export { VirtualCluster } from '../../../../testkit/dist/cluster/virtual-cluster.js'

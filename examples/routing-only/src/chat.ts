import { joinCluster, type Cluster, type LeaseStore } from '@wow/cluster-core'
import { newChannel } from './channel.ts'
import { Rooms, type Message } from './rooms.ts'

export type ChatNode = Cluster<Message[]>

export function joinChat(leases: LeaseStore): Promise<ChatNode> {
  const rooms = new Rooms()
  return joinCluster({
    service: 'chat',
    contexts: ['rooms'],
    leases,
    channel: newChannel(),
    // A room exists only in its owner's memory. Running a post anywhere else would split the room in two.
    whenOwnerAway: 'busy',
    execute: (command, { partition }) => rooms.execute(command, partition),
    onRelease: ({ partition }) => rooms.forget(partition),
  })
}

// Three nodes in one process. Three people post to one room, each through another node, and all see one conversation.
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { sqliteStore } from '@wow/store-sqlite'
import { joinChat, type ChatNode } from './chat.ts'

const lobby = { context: 'rooms', aggregate: 'room', id: 'lobby' }
const posts = [
  { from: 'Ada', text: 'Anyone here?' },
  { from: 'Ben', text: 'Yes, on another node.' },
  { from: 'Cy', text: 'Same room, though.' },
]

/** Rooms move while nodes join, and a move would empty the lobby. */
async function untilSettled(nodes: ChatNode[]): Promise<void> {
  const signal = AbortSignal.timeout(20_000)
  const statuses = () => nodes.map((node) => node.status())
  while (!statuses().every(({ ready, settled, members }) => ready && settled && members.length === nodes.length)) {
    await sleep(20, undefined, { signal })
  }
}

const folder = await mkdtemp(join(tmpdir(), 'wow-chat-'))
const nodes: ChatNode[] = []
try {
  const { leases } = sqliteStore(join(folder, 'leases.db'))
  while (nodes.length < posts.length) nodes.push(await joinChat(leases))
  await untilSettled(nodes)

  for (const [index, node] of nodes.entries()) {
    const result = await node.route({ ...lobby, type: 'post', body: posts[index] }, { retry: true })
    if (result.status !== 'committed') throw new Error(`${result.code}: ${result.message}`)
    console.log(`Through ${node.address} (${node.status().counters.forwarded > 0 ? 'forwarded' : 'the owner'}):`)
    for (const { from, text } of result.value) console.log(`  ${from}: ${text}`)
  }
} finally {
  await Promise.all(nodes.map((node) => node.stop()))
  await rm(folder, { recursive: true })
}

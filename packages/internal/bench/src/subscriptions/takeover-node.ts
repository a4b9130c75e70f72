// A process with the ordered read model. It reports to its parent, and stops gracefully on SIGTERM.
import pg from 'pg'
import { transactionFollower } from './follower.ts'
import { account, PARTITIONS, startNode } from './nodes.ts'

export interface NodeReport {
  readonly events: number
  readonly isWorker: boolean
  /** The size of the cluster, or 0 while partitions move. */
  readonly settledMembers: number
}

const REPORT_MS = 10

const pool = new pg.Pool({ connectionString: process.argv[2] })
const follower = await transactionFollower(account, pool, 0)
const node = await startNode(pool, [follower.subscription])

setInterval(() => {
  const { settled, members, subscriptions } = node.status()
  process.send!({
    events: follower.events(),
    isWorker: subscriptions[0]!.partitions === PARTITIONS,
    settledMembers: settled ? members.length : 0,
  } satisfies NodeReport)
}, REPORT_MS)
process.on('SIGTERM', () => void node.stop().then(() => process.exit()))
process.on('disconnect', () => process.exit())

// How long an ordered subscription pauses when its node goes. Two processes can run it, and a third node sends deposits.
import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import type { WowNode } from '@wow/kernel'
import pg from 'pg'
import { check } from '../durable/work.ts'
import { quantile } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import { until } from '../harness/until.ts'
import type { Part } from '../limits/finding.ts'
import { depositAt, NOTE } from './backlog.ts'
import { transactionFollower } from './follower.ts'
import { account, startNode } from './nodes.ts'
import type { NodeReport } from './takeover-node.ts'

const MEMBERS = 3
const SEND_EVERY_MS = 10
/** One node must handle this many events in a row before it is ended: a second's worth, or one renewal of its lease. */
const STEADY_EVENTS = 100

export const TAKEOVERS: readonly Part[] = [takeover('stops', 'SIGTERM', 1500), takeover('is killed', 'SIGKILL', 5000)]

function takeover(verb: string, signal: NodeJS.Signals, maxMs: number): Part {
  return {
    what: `The pause of an ordered subscription when its node ${verb}`,
    async measure(venue, { rounds }) {
      const pausesMs = await timePauses(await venue.postgres(), signal, rounds)
      const longestMs = Math.max(...pausesMs)
      return {
        measured: `${rounded(quantile(pausesMs, 0.5))} ms, and ${rounded(longestMs)} ms at most`,
        bar: { text: `at most ${rounded(maxMs)} ms`, met: longestMs <= maxMs },
      }
    },
  }
}

class NodeProcess {
  readonly child: ChildProcess
  readonly exited: Promise<unknown>
  report: NodeReport = { events: 0, isWorker: false, settledMembers: 0 }

  constructor(database: string) {
    this.child = fork(new URL('takeover-node.ts', import.meta.url), [database])
    this.child.on('message', (report: NodeReport) => (this.report = report))
    this.exited = once(this.child, 'exit')
  }
}

async function timePauses(database: string, signal: NodeJS.Signals, rounds: number): Promise<number[]> {
  const pool = new pg.Pool({ connectionString: database })
  const readModel = await transactionFollower(account, pool, 0)
  const sender = await startNode(pool)
  const stopSending = sendSteadily(sender)
  let nodes = [new NodeProcess(database)]
  try {
    const pausesMs = []
    while (pausesMs.length < rounds) {
      nodes.push(new NodeProcess(database))
      const worker = await steadyWorker(nodes)
      const successor = nodes.find((node) => node !== worker)!
      const [before, start] = [successor.report.events, performance.now()]
      worker.child.kill(signal)
      await until('another node handles an event', () => successor.report.events > before)
      pausesMs.push(performance.now() - start)
      await worker.exited
      nodes = [successor]
    }
    const sent = await stopSending()
    await until('the read model has every deposit', async () => (await readModel.amount()) >= sent)
    nodes[0]!.child.kill('SIGTERM')
    await nodes[0]!.exited
    const held = await readModel.amount()
    check(held === sent, { sent, held })
    return pausesMs
  } finally {
    for (const { child } of nodes) child.kill('SIGKILL')
    await stopSending().finally(() => sender.stop().then(() => pool.end()))
  }
}

/** A node that joins may take the subscription over, so this waits until one node has kept it for a while. */
async function steadyWorker(nodes: readonly NodeProcess[]): Promise<NodeProcess> {
  // At a random moment between two renewals of the lease, since that decides how long it outlives a killed node.
  const events = STEADY_EVENTS * (1 + Math.random())
  let worker: NodeProcess | undefined
  let since = 0
  await until('one node runs the subscription steadily', () => {
    const isSettled = nodes.every(({ report }) => report.settledMembers === MEMBERS)
    const current = isSettled ? nodes.find(({ report }) => report.isWorker) : undefined
    if (current !== worker) [worker, since] = [current, current?.report.events ?? 0]
    return worker !== undefined && worker.report.events - since >= events
  })
  return worker!
}

/** No deposit waits for another. The returned function stops them, and gives their sum once all have committed. */
function sendSteadily(node: WowNode): () => Promise<number> {
  const amounts: Promise<number>[] = []
  async function send(number: number): Promise<number> {
    const { id, amount } = depositAt(number)
    await until('a deposit commits', async () => {
      const result = await node
        .ref(account, id)
        .send('deposit', { amount, note: NOTE }, { requestId: `request-${number}` })
      return result.status === 'committed'
    })
    return amount
  }
  const timer = setInterval(() => amounts.push(send(amounts.length)), SEND_EVERY_MS)
  return async () => {
    clearInterval(timer)
    return (await Promise.all(amounts)).reduce((sum, amount) => sum + amount, 0)
  }
}

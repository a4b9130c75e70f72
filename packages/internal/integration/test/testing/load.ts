import type { Result } from '@wow/cluster-core'
import type { ChatCluster } from './chat-cluster.ts'
import { CONTEXT, type ChatNode } from './chat-node.ts'

interface Sent {
  readonly requestId: string
  readonly node: ChatNode
  result?: Result
  /** Absent when its caller was frozen meanwhile. */
  tookMs?: number
}

const TIMEOUT_MS = 2000
/** For executors that always commit. */
const POSSIBLE_RUNS: Record<string, number[]> = { committed: [1], 'not-executed': [0], unknown: [0, 1] }

/** A steady stream of commands through the running nodes, and the check of what their callers were told. */
export class Load {
  readonly sent: Sent[] = []
  #stopped = false

  constructor(
    private readonly cluster: ChatCluster,
    private readonly everyMs = 20,
  ) {
    this.#next()
  }

  /** Waits for the result of every command whose caller still lives. */
  async finish(): Promise<Result[]> {
    this.#stopped = true
    await this.cluster.until(() => this.sent.every(({ node, result }) => result || node.process.state === 'killed'))
    return this.sent.flatMap(({ result }) => result ?? [])
  }

  /** Each command that ran twice, whose result says something untrue of its runs, or that settled late. */
  violations(): string[] {
    const runsById = Map.groupBy(this.cluster.runs, (run) => run.requestId)
    return this.sent.flatMap(({ requestId, node, result, tookMs = 0 }) => {
      const runs = runsById.get(requestId)?.length ?? 0
      const exact = POSSIBLE_RUNS[result?.status ?? 'unknown']?.includes(runs)
      // The slack is for rounding between the clocks' origins.
      const inTime = tookMs <= TIMEOUT_MS + 0.001
      return exact && inTime ? [] : `${requestId} via ${node.name}: ${result?.code} after ${tookMs} ms, ${runs} runs`
    })
  }

  #next(): void {
    if (this.#stopped) return
    const { clock, alive } = this.cluster
    const callers = alive.filter((node) => node.process.state === 'running')
    const node = callers[Math.floor(clock.random() * callers.length)]
    if (node) this.#send(node)
    clock.setTimer(this.everyMs, () => this.#next())
  }

  #send(node: ChatNode): void {
    const { clock } = this.cluster
    const sent: Sent = { requestId: `load-${this.sent.length}`, node }
    const [sentAt, thawedAt] = [clock.now(), node.process.thawedAt]
    const id = `room-${Math.floor(clock.random() * 200)}`
    this.sent.push(sent)
    void node.api
      .route(
        { context: CONTEXT, aggregate: 'room', id, type: 'post', requestId: sent.requestId },
        { timeoutMs: TIMEOUT_MS },
      )
      .then((result) =>
        Object.assign(sent, { result, tookMs: node.process.thawedAt === thawedAt ? clock.now() - sentAt : undefined }),
      )
  }
}

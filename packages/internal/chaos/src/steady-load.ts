import { sendUntilFinal, type BankProcess, type Exchange, type ProcessCluster } from 'demo'
import { arrive } from './arrivals.ts'
import type { FirstTry } from './back-in.ts'
import { deposit } from './deposit.ts'

const STEADY_PER_SECOND = 500

export interface SteadyResult {
  readonly tries: FirstTry[]
  readonly exchanges: Exchange[]
}

/** Sends through every live node in turn until `during` ends, and then waits for a final answer to each command. */
export async function underSteadyLoad<Value>(
  { cluster, signal }: { cluster: ProcessCluster; signal: AbortSignal },
  during: () => Promise<Value>,
): Promise<SteadyResult & { readonly seen: Value }> {
  const tries: FirstTry[] = []
  const exchanges: Promise<Exchange>[] = []

  async function send(turn: number, sentAt: number): Promise<Exchange> {
    const command = deposit('steady', turn)
    const statuses: (string | undefined)[] = []
    const result = await sendUntilFinal(command, {
      targets: () => cluster.live,
      signal,
      turn,
      onAttempt(answer, target) {
        if (statuses.push(answer?.status) > 1) return
        const via = (target as BankProcess | undefined)?.name
        tries.push({ sentAt, latencyMs: performance.now() - sentAt, code: answer?.code ?? 'UNANSWERED', via })
      },
    })
    const surelyNew = statuses.slice(0, -1).every((status) => status === 'not-executed')
    if (surelyNew && 'duplicate' in result && result.duplicate) {
      throw new Error(`${command.requestId} was called a duplicate, though no earlier attempt can have committed`)
    }
    return { command, result, startedAt: sentAt, endedAt: performance.now() }
  }

  let over = false
  const [seen] = await Promise.all([
    during().finally(() => (over = true)),
    arrive({
      perSecond: STEADY_PER_SECOND,
      isOver: () => over || signal.aborted,
      onDue(dueAt) {
        const exchange = send(exchanges.length, dueAt)
        // Its failure is raised below, when the load has ended.
        exchange.catch(() => {})
        exchanges.push(exchange)
      },
    }),
  ])
  return { seen, exchanges: await Promise.all(exchanges), tries }
}

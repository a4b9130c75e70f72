import { setTimeout as sleep } from 'node:timers/promises'
import { systemClock } from '@wow/cluster-core'
import { backoffMs, type Backoff } from '@wow/cluster-core/toolkit'
import type { SendResult } from '@wow/kernel'
import type { BankCommand } from '../processes/messages.ts'

export const IN_FLIGHT = 768
const PAUSES: Backoff = { firstMs: 10, maxMs: 500 }

export interface Target {
  /** Resolves with `undefined` if the target ended before it answered. */
  call(method: 'send', command: BankCommand): Promise<SendResult | undefined>
}

export interface LoadOptions {
  readonly commands: readonly BankCommand[]
  /** The nodes that take commands at this moment. */
  readonly targets: () => readonly Target[]
  /** A command is retried until it has a final answer or this aborts. */
  readonly signal: AbortSignal
  readonly onAnswered: (count: number) => void
}

/** A command and its final answer. */
export interface Exchange {
  readonly command: BankCommand
  readonly result: SendResult
}

export interface LoadResult {
  /** Each latency runs from the first attempt to the final answer. */
  readonly exchanges: (Exchange & { readonly latencyMs: number })[]
  /** The attempts that had to be repeated, by cause. */
  readonly retries: Record<'unanswered' | 'unknown' | 'not-executed', number>
  readonly elapsedMs: number
}

/** Sends the commands through the nodes in turn, with `IN_FLIGHT` of them open at a time. */
export async function runLoad({ commands, targets, signal, onAnswered }: LoadOptions): Promise<LoadResult> {
  const exchanges: LoadResult['exchanges'] = []
  const retries = { unanswered: 0, unknown: 0, 'not-executed': 0 }

  async function sendUntilFinal(command: BankCommand, turn: number): Promise<SendResult> {
    let target: Target | undefined
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted()
      const others = targets().filter((other) => other !== target)
      target = others[(turn + attempt) % others.length] ?? target
      const result = await target?.call('send', command)
      if (result !== undefined && result.status !== 'unknown' && result.status !== 'not-executed') return result
      retries[result?.status ?? 'unanswered']++
      await sleep(backoffMs(systemClock, attempt, PAUSES))
    }
  }

  // The callers share this iterator, so each command is taken once.
  const unsent = commands.entries()
  async function caller(): Promise<void> {
    for (const [turn, command] of unsent) {
      const sentAt = performance.now()
      const result = await sendUntilFinal(command, turn)
      onAnswered(exchanges.push({ command, result, latencyMs: performance.now() - sentAt }))
    }
  }

  const startedAt = performance.now()
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller))
  return { exchanges, retries, elapsedMs: performance.now() - startedAt }
}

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
  /** From the first attempt to the final answer, on `performance.now()` of the process that checks them. */
  readonly startedAt?: number
  readonly endedAt?: number
}

export interface LoadResult {
  readonly exchanges: Required<Exchange>[]
  /** The attempts that had to be repeated, by cause. */
  readonly retries: Record<'unanswered' | 'unknown' | 'not-executed', number>
  readonly elapsedMs: number
}

export interface Delivery extends Pick<LoadOptions, 'targets' | 'signal'> {
  /** Chooses the first node. */
  readonly turn: number
  /** Told of each attempt when it ends. */
  readonly onAttempt: (result: SendResult | undefined, target: Target | undefined) => void
}

export function isFinal(result: SendResult | undefined): boolean {
  return result !== undefined && result.status !== 'unknown' && result.status !== 'not-executed'
}

/** Repeats a command, each time through another node, until its answer is final. */
export async function sendUntilFinal(command: BankCommand, delivery: Delivery): Promise<SendResult> {
  const { targets, signal, turn, onAttempt } = delivery
  let target: Target | undefined
  for (let attempt = 1; ; attempt++) {
    signal.throwIfAborted()
    const others = targets().filter((other) => other !== target)
    target = others[(turn + attempt) % others.length] ?? target
    const result = await target?.call('send', command)
    onAttempt(result, target)
    if (isFinal(result)) return result!
    await sleep(backoffMs(systemClock, attempt, PAUSES))
  }
}

/** Sends the commands through the nodes in turn, with `IN_FLIGHT` of them open at a time. */
export async function runLoad({ commands, targets, signal, onAnswered }: LoadOptions): Promise<LoadResult> {
  const exchanges: LoadResult['exchanges'] = []
  const retries = { unanswered: 0, unknown: 0, 'not-executed': 0 }

  function onAttempt(result: SendResult | undefined): void {
    if (!isFinal(result)) retries[(result?.status ?? 'unanswered') as keyof typeof retries]++
  }

  // The callers share this iterator, so each command is taken once.
  const unsent = commands.entries()
  async function caller(): Promise<void> {
    for (const [turn, command] of unsent) {
      const startedAt = performance.now()
      const result = await sendUntilFinal(command, { targets, signal, turn, onAttempt })
      onAnswered(exchanges.push({ command, result, startedAt, endedAt: performance.now() }))
    }
  }

  const loadStartedAt = performance.now()
  await Promise.all(Array.from({ length: IN_FLIGHT }, caller))
  return { exchanges, retries, elapsedMs: performance.now() - loadStartedAt }
}

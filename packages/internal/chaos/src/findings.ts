import { count } from 'demo'
import { backInMs, isPrompt, PROMPT_MS, type FirstTry } from './back-in.ts'
import type { Finding } from './scenario.ts'

export function duration(ms: number): string {
  return ms === Infinity ? 'never' : `${count(ms)} ms`
}

export function within(what: string, { ms, barMs }: { ms: number; barMs: number }): Finding {
  return { bar: `${what} ${duration(barMs)}`, measured: duration(ms), met: ms <= barMs }
}

export function backIn(tries: readonly FirstTry[], { from, barMs }: { from: number; barMs: number }): Finding {
  return within('Back in', { ms: backInMs(tries, from), barMs })
}

/** Not met if there were no commands to judge. */
export function noneOf(bar: string, tries: readonly FirstTry[], isBad: (one: FirstTry) => boolean): Finding {
  const bad = tries.filter(isBad).length
  return { bar, measured: `${count(bad)} of ${count(tries.length)}`, met: bad === 0 && tries.length > 0 }
}

export function isFailure({ code }: FirstTry): boolean {
  return code !== 'OK'
}

/** What became of the first tries, and what tells a slow machine from a slow recovery. */
export function describeTries(tries: readonly FirstTry[], faultAt: number): string[] {
  const kindOf = (one: FirstTry): string => (isPrompt(one) ? 'prompt' : isFailure(one) ? one.code : 'slow')
  const kinds = [...Map.groupBy(tries, kindOf)].map(([kind, group]) => `${count(group.length)} ${kind}`)
  const slowestMs = tries.reduce((most, { latencyMs }) => Math.max(most, latencyMs), 0)
  const misses = tries.filter((one) => !isPrompt(one)).sort((a, b) => a.sentAt - b.sentAt)
  const seconds = Map.groupBy(misses, ({ sentAt }) => Math.floor((sentAt - faultAt) / 1000))
  const spread = [...seconds].map(([second, group]) => `${group.length} in second ${second}`)
  return [
    `First tries: ${kinds.join(', ')}. The slowest took ${duration(slowestMs)}.`,
    ...(spread.length > 0 ? [`No commit within ${PROMPT_MS} ms, the fault being at 0: ${spread.join(', ')}.`] : []),
  ]
}

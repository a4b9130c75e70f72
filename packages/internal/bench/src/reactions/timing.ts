// How soon a reaction starts, and how many slow calls it makes at once.
import { setTimeout as sleep } from 'node:timers/promises'
import { defineReaction } from '@wow/kernel'
import pg from 'pg'
import { check } from '../durable/work.ts'
import { alone } from '../harness/alone.ts'
import { quantile } from '../harness/compare.ts'
import { drive } from '../harness/drive.ts'
import { rounded } from '../harness/table.ts'
import { until } from '../harness/until.ts'
import { newDatabase } from '../harness/venue.ts'
import type { Part } from '../limits/finding.ts'
import { checkTotals } from '../subscriptions/backlog.ts'
import { account, logDeposits, runEverywhere, sendDeposit, startNode } from '../subscriptions/nodes.ts'
import { Totals } from '../subscriptions/totals.ts'

const LIGHT_LOAD_PER_SECOND = 100
const MAX_START_MS = 10
const CALL_MS = 100
const CONCURRENCIES = [10, 100, 1000]
/** For each tenfold rise in concurrency. */
const MIN_GROWTH = 5

export const REACTION_START: Part = {
  what: `Reactions: the p50 from sending a command to the start of its reaction, at ${LIGHT_LOAD_PER_SECOND} a second`,
  async measure(venue, { rounds, turnMs }) {
    const config = { database: await venue.postgres(), warmUpMs: turnMs, durationMs: rounds * turnMs }
    const delaysMs = await alone(import.meta.url, timeStarts, config)
    const p50Ms = quantile(delaysMs, 0.5)
    return {
      measured: `${rounded(p50Ms)} ms with the commit (p99 ${rounded(quantile(delaysMs, 0.99))} ms)`,
      bar: { text: `at most ${MAX_START_MS} ms`, met: p50Ms <= MAX_START_MS },
    }
  },
}

/** Timed from the send, since a reaction may start before the sender hears of the commit. */
export async function timeStarts(config: {
  database: string
  warmUpMs: number
  durationMs: number
}): Promise<number[]> {
  const pool = new pg.Pool({ connectionString: config.database })
  const sentAt = new Map<string, number>()
  const totals = new Totals()
  let delaysMs: number[] = []
  const reaction = defineReaction({
    name: 'timed',
    aggregate: account,
    from: 'start',
    handle({ id, data, requestId }) {
      delaysMs.push(performance.now() - sentAt.get(requestId)!)
      totals.add(id, data.amount)
    },
  })
  const node = await startNode(pool, [reaction])
  await until('the reaction runs', () => runEverywhere([node], 1))
  function send(): Promise<void> {
    const number = sentAt.size
    sentAt.set(`request-${number}`, performance.now())
    return sendDeposit(node, number)
  }
  for (const durationMs of [config.warmUpMs, config.durationMs]) {
    delaysMs = []
    await drive(send, { perSecond: LIGHT_LOAD_PER_SECOND, durationMs })
    await until('every reaction has started', () => totals.events >= sentAt.size)
  }
  await node.stop()
  await pool.end()
  checkTotals(totals, sentAt.size)
  return delaysMs
}

export const SLOW_CALLS: Part = {
  what: `Reactions with calls of ${CALL_MS} ms, at a concurrency of ${CONCURRENCIES.map(rounded).join(' / ')}`,
  async measure(venue, { rounds, turnMs }) {
    const rates: number[] = []
    for (const concurrency of CONCURRENCIES) {
      const database = await newDatabase(venue, `concurrency_${concurrency}`)
      const events = concurrency * Math.ceil((rounds * turnMs) / CALL_MS)
      rates.push(await alone(import.meta.url, timeSlowCalls, { database, concurrency, events }))
    }
    const met = rates.slice(1).every((rate, index) => rate >= MIN_GROWTH * rates[index]!)
    return {
      measured: `${rates.map(rounded).join(' / ')} a second`,
      bar: { text: `each at least ${MIN_GROWTH}× the one before`, met },
    }
  },
}

/** Events a second, from the start of the first call to the end of the last. */
export async function timeSlowCalls(config: {
  database: string
  concurrency: number
  events: number
}): Promise<number> {
  const { concurrency, events } = config
  const pool = new pg.Pool({ connectionString: config.database })
  await logDeposits(pool, events)
  const totals = new Totals()
  let [open, mostOpen, firstAt, lastAt] = [0, 0, Infinity, 0]
  const reaction = defineReaction({
    name: 'slow',
    aggregate: account,
    from: 'start',
    concurrency,
    async handle({ id, data }) {
      firstAt = Math.min(firstAt, performance.now())
      mostOpen = Math.max(mostOpen, ++open)
      await sleep(CALL_MS)
      open--
      totals.add(id, data.amount)
      lastAt = performance.now()
    },
  })
  const node = await startNode(pool, [reaction])
  await until('every call has ended', () => totals.events >= events)
  await node.stop()
  await pool.end()
  checkTotals(totals, events)
  check(mostOpen <= concurrency, { concurrency, mostOpen })
  return (events * 1000) / (lastAt - firstAt)
}

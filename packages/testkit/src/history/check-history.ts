import { parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { answerViolations } from './answer-checks.ts'
import { erasureViolations } from './erasure-checks.ts'
import { keyOf, TOMBSTONE, type AggregateHistory, type History, type LoggedRow, type Violation } from './history.ts'
import { orderViolations } from './order-checks.ts'
import { replayViolations } from './replay-checks.ts'
import { revisionViolations } from './revision-checks.ts'

const list = z.custom(Array.isArray, 'must be an array')
const historySchema = z.strictObject({
  subjects: list,
  sends: list,
  reads: list,
  erasures: list.optional(),
  rows: list,
})

/** Everything in which the callers' answers, the log and the aggregates' rules disagree. Empty when all agree. */
export async function checkHistory(history: History): Promise<Violation[]> {
  parseOptions('checkHistory', historySchema, history)
  const partitions = Map.groupBy(history.rows, ({ context, partition }) => `${context}/${partition}`)
  const found = [...partitions].map(([name, rows]) => gapIn(rows, 'offset', `the partition ${name}`))
  for (const one of byAggregate(history)) {
    const { context, aggregate: name } = one.target
    const subject = history.subjects.find(({ aggregate }) => aggregate.context === context && aggregate.name === name)
    // Rows that no call accounts for are a finding, whatever aggregate they name.
    if (subject === undefined && one.sends.length + one.reads.length > 0)
      throw new TypeError(`checkHistory: ${context}.${name} is not among the subjects`)
    found.push(
      gapIn(one.rows.concat(one.tombstone ?? []), 'position', one.label),
      [...answerViolations(one)],
      subject ? await replayViolations(one, subject) : [],
      subject ? [...revisionViolations(one, subject), ...erasureViolations(one, subject)] : [],
      [...orderViolations(one)],
    )
  }
  return found.flat()
}

function byAggregate({ sends, reads, erasures = [], rows }: History): AggregateHistory[] {
  const [sent, read, logged] = [Map.groupBy(sends, keyOf), Map.groupBy(reads, keyOf), Map.groupBy(rows, keyOf)]
  const erased = Map.groupBy(erasures, keyOf)
  return [...new Set([sent, read, erased, logged].flatMap((calls) => [...calls.keys()]))].map((key) => {
    const tombstone = logged.get(key)?.find(({ kind }) => kind === TOMBSTONE)
    const own = {
      sends: sent.get(key) ?? [],
      reads: read.get(key) ?? [],
      erasures: erased.get(key) ?? [],
      rows: logged.get(key)?.filter((row) => row !== tombstone) ?? [],
      tombstone,
    }
    const { context, aggregate, id } = (own.sends[0] ?? own.reads[0] ?? own.erasures[0] ?? own.rows[0] ?? tombstone)!
    const sendsByRequestId = Map.groupBy(own.sends, (send) => send.requestId)
    return { ...own, sendsByRequestId, target: { context, aggregate, id }, label: `${aggregate} ${JSON.stringify(id)}` }
  })
}

/** Only the first, since all later rows are off too. */
function gapIn(rows: readonly LoggedRow[], field: 'offset' | 'position', where: string): Violation[] {
  const index = rows.findIndex((row, before) => row[field] !== before + 1)
  return index === -1
    ? []
    : [{ kind: 'gap', message: `Row ${index + 1} of ${where} has the ${field} ${rows[index]![field]}` }]
}

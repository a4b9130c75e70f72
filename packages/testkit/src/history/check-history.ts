import { parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { answerViolations } from './answer-checks.ts'
import type { AggregateHistory, History, LoggedRow, Target, Violation } from './history.ts'
import { orderViolations } from './order-checks.ts'
import { replayViolations } from './replay-checks.ts'

const list = z.custom(Array.isArray, 'must be an array')
const historySchema = z.strictObject({ subjects: list, sends: list, reads: list, rows: list })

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
      gapIn(one.rows, 'position', one.label),
      [...answerViolations(one)],
      subject ? await replayViolations(one, subject) : [],
      [...orderViolations(one)],
    )
  }
  return found.flat()
}

function byAggregate({ sends, reads, rows }: History): AggregateHistory[] {
  const keyOf = ({ context, aggregate, id }: Target): string => `${context}\0${aggregate}\0${id}`
  const [sent, read, logged] = [Map.groupBy(sends, keyOf), Map.groupBy(reads, keyOf), Map.groupBy(rows, keyOf)]
  return [...new Set([...sent.keys(), ...read.keys(), ...logged.keys()])].map((key) => {
    const own = { sends: sent.get(key) ?? [], reads: read.get(key) ?? [], rows: logged.get(key) ?? [] }
    const { context, aggregate, id } = (own.sends[0] ?? own.reads[0] ?? own.rows[0])!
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

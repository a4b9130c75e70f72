import { parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { resultViolations } from './result-checks.ts'
import { byAggregate, checkEras } from './eras.ts'
import { erasureViolations } from './erasure-checks.ts'
import { firingViolations } from './firing-checks.ts'
import type { AggregateHistory, Finding, History, LoggedRow, Subject, Violation } from './history.ts'
import { orderViolations } from './order-checks.ts'
import { replayViolations } from './replay-checks.ts'
import { revisionViolations } from './revision-checks.ts'

const list = z.custom(Array.isArray, 'must be an array')
const historySchema = z.strictObject({
  subjects: list,
  sends: list,
  reads: list,
  erasures: list.optional(),
  firings: list.optional(),
  rows: list,
  rewinds: list.optional(),
})

/** Finds where the callers' results, the log and the aggregates' rules disagree. Empty when all agree. */
export async function checkHistory(history: History): Promise<Violation[]> {
  parseOptions('checkHistory', historySchema, history)
  const found = [...(history.rewinds ?? []).map(({ before }) => before), history.rows].map(offsetGaps)
  for (const run of byAggregate(history)) {
    const { context, aggregate: name } = run.target
    const subject = history.subjects.find(({ aggregate }) => aggregate.context === context && aggregate.name === name)
    // Rows that no call accounts for are a finding, whatever aggregate they name.
    if (subject === undefined && run.sends.length + run.reads.length > 0)
      throw new TypeError(`checkHistory: ${context}.${name} is not among the subjects`)
    found.push(await checkEras(run, (one) => findingsIn(one, subject)))
  }
  return found.flat()
}

async function findingsIn(one: AggregateHistory, subject: Subject | undefined): Promise<Finding[]> {
  return [
    ...gapIn(one.rows.concat(one.tombstone ?? []), 'position', one.label),
    ...resultViolations(one),
    ...firingViolations(one),
    ...(subject ? await replayViolations(one, subject) : []),
    ...(subject ? [...revisionViolations(one, subject), ...erasureViolations(one, subject)] : []),
    ...orderViolations(one),
  ]
}

function offsetGaps(log: readonly LoggedRow[]): Violation[] {
  const partitions = Map.groupBy(log, ({ context, partition }) => `${context}/${partition}`)
  return [...partitions].flatMap(([name, rows]) => gapIn(rows, 'offset', `the partition ${name}`))
}

/** Only the first, since all later rows are off too. */
function gapIn(rows: readonly LoggedRow[], field: 'offset' | 'position', where: string): Violation[] {
  const index = rows.findIndex((row, before) => row[field] !== before + 1)
  return index === -1
    ? []
    : [{ kind: 'gap', message: `Row ${index + 1} of ${where} has the ${field} ${rows[index]![field]}` }]
}

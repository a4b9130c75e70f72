// Compares three accounts of one run: what callers were told, what the log holds, and what the bank's rules give.
import { isDeepStrictEqual } from 'node:util'
import type { PartitionRow } from '@wow/kernel'
import { account } from 'bank'
import type { Exchange } from '../load/load.ts'
import type { Balance, BankCommand } from '../processes/messages.ts'

export interface Evidence {
  /** Every command that was sent, each with a request id of its own. */
  readonly exchanges: readonly Exchange[]
  /** The rows of each partition, in the order in which the log gives them. */
  readonly partitions: readonly (readonly PartitionRow[])[]
  /** By account, read after the last answer. */
  readonly reads: ReadonlyMap<string, Balance | undefined>
}

export interface Mismatch {
  readonly kind:
    | 'lost'
    | 'ran-twice'
    | 'never-sent'
    | 'other-answer'
    | 'other-version'
    | 'offset-gap'
    | 'position-gap'
    | 'against-the-rules'
    | 'wrong-read'
  readonly message: string
}

type Sent = ReadonlyMap<string, BankCommand>

/** Empty when all agree. */
export function findMismatches({ exchanges, partitions, reads }: Evidence): Mismatch[] {
  const rows = partitions.flat()
  const sent: Sent = new Map(exchanges.map(({ command }) => [command.requestId, command]))
  const histories = Map.groupBy(rows, (row) => row.id)
  const ids = new Set([...histories.keys(), ...reads.keys()])
  return [
    ...checkAnswers(exchanges, rows),
    ...partitions.flatMap((partition, index) => gapIn(partition, 'offset', `partition ${index}`)),
    ...[...histories].flatMap(([id, history]) => gapIn(history, 'position', id)),
    ...[...ids].flatMap((id) => [...replay({ id, rows: histories.get(id) ?? [], read: reads.get(id) }, sent)]),
  ]
}

function* checkAnswers(exchanges: readonly Exchange[], rows: readonly PartitionRow[]): Generator<Mismatch> {
  const byRequestId = Map.groupBy(rows, (row) => row.requestId)
  for (const { command, result } of exchanges) {
    const { requestId } = command
    const [row, ...repeats] = byRequestId.get(requestId) ?? []
    if (row === undefined) {
      yield { kind: 'lost', message: `${requestId} has no row, and was answered ${JSON.stringify(result)}` }
      continue
    }
    if (repeats.length > 0) yield { kind: 'ran-twice', message: `${requestId} has ${repeats.length + 1} rows` }
    const { version, duplicate: _duplicate, ...told } = { version: undefined, duplicate: false, ...result }
    const logged = { code: 'OK', requestId, ...JSON.parse(row.answer ?? '{}') }
    yield* differences('other-answer', `The answer to ${requestId}`, { found: told, expected: logged })
    yield* differences('other-version', `The version told to ${requestId}`, { found: version, expected: row.version })
  }
}

/** Only the first, since all later rows are off too. */
function gapIn(rows: readonly PartitionRow[], field: 'offset' | 'position', where: string): Mismatch[] {
  const index = rows.findIndex((row, before) => row[field] !== before + 1)
  if (index === -1) return []
  return [{ kind: `${field}-gap`, message: `Row ${index + 1} of ${where} has the ${field} ${rows[index]![field]}` }]
}

/** Decides an account's commands again, one at a time in the logged order. */
function* replay(
  { id, rows, read }: { id: string; rows: readonly PartitionRow[]; read: Balance | undefined },
  sent: Sent,
): Generator<Mismatch> {
  let state = account.initialState()
  let version = 0
  for (const row of rows) {
    const command = sent.get(row.requestId)
    if (command?.id !== id || command.type !== row.type || row.aggregate !== account.name) {
      yield { kind: 'never-sent', message: `Nobody sent ${id} a ${row.type} as ${row.requestId}` }
      continue
    }
    const { answer, events } = decide(state, command)
    if (events.length > 0) version++
    yield* differences('against-the-rules', `The row of ${row.requestId}, on a balance of ${state.balance},`, {
      found: { answer: JSON.parse(row.answer ?? 'null'), events: JSON.parse(row.events ?? '[]'), version: row.version },
      expected: { answer, events, version },
    })
    state = events.reduce(account.evolve, state)
  }
  yield* differences('wrong-read', `The read of ${id}`, { found: read, expected: { ...state, version } })
}

/** What the bank's rules give, in the form in which the log keeps it. */
function decide(
  state: { balance: number },
  { type, amount }: BankCommand,
): { answer: object; events: readonly Parameters<typeof account.evolve>[1][] } {
  const made = account.decide[type](state, { amount })
  if (made.decision === 'accept') return { answer: { status: 'committed', value: made.value }, events: made.events }
  const { code, message, details } = made
  return { answer: { status: 'rejected', code, message, ...(details === undefined ? {} : { details }) }, events: [] }
}

function differences(
  kind: Mismatch['kind'],
  what: string,
  { found, expected }: { found: unknown; expected: unknown },
): Mismatch[] {
  if (isDeepStrictEqual(found, expected)) return []
  return [{ kind, message: `${what} is ${JSON.stringify(found)}, not ${JSON.stringify(expected)}` }]
}

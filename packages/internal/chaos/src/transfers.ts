// Work for the bank's reaction, and the check that it has done each part exactly once.
import type { LoggedRow, SendRecord, Violation } from '@wow/testkit'
import type { BankCommand } from 'demo'

const PAYERS = 10
const RESERVED_ID_PREFIX = 'wow:'

type Row = Pick<LoggedRow, 'id' | 'events'>

interface MoneyEvent {
  readonly type: string
  readonly data: { readonly amount: number; readonly to?: string }
}

/** A deposit, and the transfer that passes it on. No other transfer has that amount, and payees get no other money. */
export function fundedTransfer(index: number): BankCommand[] {
  const [id, to, amount] = [`payer-${index % PAYERS}`, `payee-${index % PAYERS}`, index + 1]
  return [
    { id, type: 'deposit', amount, requestId: `funding-${index}` },
    { id, type: 'transfer', amount, to, requestId: `transfer-${index}` },
  ]
}

/** The commands that the reaction and timers have sent, going by the log. Their own checks judge whether they should have. */
export function sendsOfNodes(rows: readonly LoggedRow[]): SendRecord[] {
  return rows
    .filter(({ requestId }) => requestId.startsWith(RESERVED_ID_PREFIX))
    .map((row) => {
      const { context, aggregate, id, type, requestId } = row
      return { context, aggregate, id, type, requestId, body: eventsOf(row)[0]?.data, retried: true, result: undefined }
    })
}

/** Each transfer in the log must have one deposit at its payee and one settlement, and there must be no others. */
export function checkTransfers(rows: readonly Row[]): { transfers: number; mismatches: Violation[] } {
  const steps = rows.flatMap((row) =>
    eventsOf(row).flatMap(({ type, data: { amount, to = row.id } }) =>
      to.startsWith('payee-') ? { type, transfer: `The transfer of ${amount} to ${to}` } : [],
    ),
  )
  const byTransfer = Map.groupBy(steps, ({ transfer }) => transfer)
  const mismatches = [...byTransfer].flatMap(([transfer, own]): Violation[] => {
    const types = own
      .map(({ type }) => type)
      .sort()
      .join(', ')
    if (types === 'deposited, sent, settled') return []
    return [{ kind: own.length < 3 ? 'lost' : 'ran-twice', message: `${transfer} has the events ${types}` }]
  })
  return { transfers: byTransfer.size, mismatches }
}

function eventsOf({ events }: Row): MoneyEvent[] {
  return JSON.parse(events ?? '[]')
}

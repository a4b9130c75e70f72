// The bank's list of balances adds up events, so one that was skipped or handled twice leaves it at odds with the log.
import type { LoggedRow, Violation } from '@wow/testkit'
import { account, type Balance } from 'bank'
import type { BankProcess } from '../processes/bank-process.ts'
import { waitForCatchUp } from './catch-up.ts'

/** Every page of `GET /accounts`, once the read model has caught up or its time for that is over. */
export async function readList(process: BankProcess, signal: AbortSignal): Promise<Balance[]> {
  await waitForCatchUp(process, 'balances', signal)
  const list: Balance[] = []
  for (let path: string | null = '/accounts?limit=1000'; path !== null;) {
    const response = await fetch(process.addresses!.url + path, { signal })
    if (!response.ok) throw new Error(`${process.name} answered ${path} with ${await response.text()}`)
    const page = (await response.json()) as { accounts: Balance[]; next: string | null }
    list.push(...page.accounts)
    path = page.next
  }
  return list
}

export function listMismatches(
  list: readonly Balance[],
  rows: readonly Pick<LoggedRow, 'id' | 'events'>[],
): Violation[] {
  const replayed = new Map<string, ReturnType<typeof account.initialState>>()
  for (const { id, events } of rows) {
    for (const event of JSON.parse(events ?? '[]')) {
      replayed.set(id, account.evolve(replayed.get(id) ?? account.initialState(), event))
    }
  }
  const messages = []
  for (const { id, balance } of list) {
    const logged = replayed.get(id)?.balance
    if (balance !== logged)
      messages.push(`${id} is listed with ${balance}, but the log gives ${logged ?? 'no such entry'}`)
    replayed.delete(id)
  }
  for (const id of replayed.keys()) messages.push(`${id} is missing from the list`)
  return messages.map((message) => ({ kind: 'wrong-read', message }))
}

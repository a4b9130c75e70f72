import { randomInt } from 'node:crypto'
import type { BankCommand } from '../processes/messages.ts'

const ACCOUNTS = 1000

/** Accounts start empty and withdrawals are frequent, so whether one is rejected depends on the order of commands. */
export function randomCommands(count: number): BankCommand[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `account-${randomInt(ACCOUNTS)}`,
    type: randomInt(100) < 55 ? 'deposit' : 'withdraw',
    amount: randomInt(1, 101),
    requestId: `request-${index}`,
  }))
}

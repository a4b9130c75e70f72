import { randomInt } from 'node:crypto'
import type { BankCommand } from '../processes/messages.ts'

const ACCOUNTS = 1000

export function randomCommands(count: number): BankCommand[] {
  return Array.from({ length: count }, (_, index) => randomCommand(index))
}

/** Accounts start empty and withdrawals are frequent, so whether one is rejected depends on the order of commands. */
export function randomCommand(index: number, accounts: number = ACCOUNTS): BankCommand {
  return {
    id: `account-${randomInt(accounts)}`,
    type: randomInt(100) < 55 ? 'deposit' : 'withdraw',
    amount: randomInt(1, 101),
    requestId: `request-${index}`,
  }
}

import { join } from 'node:path'
import type { Deposit } from '../durable/work.ts'
import { inVenue } from '../harness/venue.ts'
import { jobAt } from '../queues/deposit-job.ts'
import type { QueueConfig } from '../queues/deposit-queue.ts'
import { openQueueTimekeeper } from './queue-timekeeper.ts'
import { Rounds } from './rounds.ts'
import { openWowTimekeeper, type WowConfig } from './wow-timekeeper.ts'

export type ContenderConfig = QueueConfig | WowConfig

export interface WowVariant {
  readonly name: string
  readonly onSqlite?: boolean
  readonly uncached?: boolean
}

/** The one that does the same work as the queues, and so has the bars. */
export const ON_POSTGRES: WowVariant = { name: 'Wow on PostgreSQL' }
export const ON_SQLITE: WowVariant = { name: 'Wow on SQLite', onSqlite: true }
export const UNCACHED: WowVariant = { name: 'Wow, uncached aggregates with one timer each', uncached: true }

/** With a new database. */
export function withWow<Result>(
  { onSqlite, uncached }: WowVariant,
  measure: (config: WowConfig) => Promise<Result>,
): Promise<Result> {
  return inVenue(async (venue) =>
    measure({ database: onSqlite ? join(venue.folder, 'wow.db') : await venue.postgres(), uncached }),
  )
}

export async function openRounds(config: ContenderConfig): Promise<Rounds> {
  if ('module' in config) return new Rounds(await openQueueTimekeeper(config), jobAt)
  return new Rounds(await openWowTimekeeper(config), config.uncached ? jobOnOwnAccount : jobAt)
}

function jobOnOwnAccount(number: number): Deposit {
  return { ...jobAt(number), id: `account-${number}` }
}

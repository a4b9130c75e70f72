import type { SubscriptionKey } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'

/** The integer that stands for a subscription in the other tables. */
export class SubscriptionKeys {
  readonly #find: Statement<[subscriptionKey: number]>
  readonly #add: Statement

  constructor(connection: Connection) {
    this.#find = connection.prepare(`
      SELECT subscription_key FROM wow_log_subscriptions
      WHERE service = ? AND context = ? AND aggregate = ? AND name = ?`)
    this.#add = connection.prepare(`
      INSERT INTO wow_log_subscriptions (service, context, aggregate, name) VALUES (?, ?, ?, ?)`)
  }

  /** Null, which matches no row, for one that was never registered. */
  find({ service, context, aggregate, name }: SubscriptionKey): number | null {
    return this.#find.get(service, context, aggregate, name)?.[0] ?? null
  }

  findOrCreate(key: SubscriptionKey): number {
    return this.find(key) ?? this.#add.run(key.service, key.context, key.aggregate, key.name).lastInsertRowid
  }
}

import type { Claim, ClaimSummary, SubscriptionKey } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { SubscriptionTable } from './subscription-table.ts'

type Change = [subscriptionKey: number | null, partition: number, isTaken: number]

/** Which node works on which checkpoint. */
export class Claims {
  readonly #subscriptions: SubscriptionTable
  readonly #changes: Statement<Change>
  readonly #take: Statement
  readonly #free: Statement
  readonly #summaries: Statement<[name: string, checkpoints: number, stampSum: number, parked: number]>

  constructor(connection: Connection) {
    this.#subscriptions = new SubscriptionTable(connection)
    this.#changes = connection.prepare(`
      SELECT subscription_key, partition, partition IN (SELECT value FROM json_each(?)) AS is_wanted
      FROM wow_log_checkpoints WHERE subscription_key = ?
      AND iif(is_wanted, worker IS NULL OR worker IN (SELECT value FROM json_each(?)), worker = ?)`)
    this.#take = connection.prepare(`
      UPDATE wow_log_checkpoints SET worker = ?, stamp = ? WHERE subscription_key = ? AND partition = ?`)
    this.#free = connection.prepare(`
      UPDATE wow_log_checkpoints SET worker = NULL WHERE subscription_key = ? AND partition = ?`)
    // The inner groups follow an index, so only one row for each kind is sorted, and not one for each checkpoint.
    this.#summaries = connection.prepare(`
      SELECT name, sum(checkpoints), sum(stamp_sum), sum(parked) FROM (
        SELECT name, count(*) AS checkpoints, sum(stamp) AS stamp_sum, (
          SELECT count(*) FROM wow_log_set_aside CROSS JOIN wow_log_checkpoints USING (subscription_key, partition)
          WHERE subscription_key = s.subscription_key AND parked AND worker = ?
        ) AS parked
        FROM wow_log_subscriptions AS s CROSS JOIN wow_log_checkpoints USING (subscription_key)
        WHERE service = ? AND worker = ? GROUP BY context, aggregate, name
      ) GROUP BY name`)
  }

  wouldChange(key: SubscriptionKey, claim: Claim): boolean {
    return this.#findChanges(key, claim).length > 0
  }

  /** Runs under the file's write lock. */
  claim(key: SubscriptionKey, claim: Claim): void {
    for (const [subscription, partition, isTaken] of this.#findChanges(key, claim)) {
      if (isTaken) this.#take.run(claim.node, claim.stamp, subscription, partition)
      else this.#free.run(subscription, partition)
    }
  }

  summarize(service: string, node: string): ClaimSummary[] {
    return this.#summaries
      .all(node, service, node)
      .map(([name, checkpoints, stampSum, parked]) => ({ name, checkpoints, stampSum, parked }))
  }

  #findChanges(key: SubscriptionKey, { node, wanted, gone }: Claim): Change[] {
    return this.#subscriptions.find(key).flatMap((subscription, kind) => {
      const partitions = wanted.filter((name) => name.kind === kind).map(({ partition }) => partition)
      return this.#changes.all(JSON.stringify(partitions), subscription, JSON.stringify(gone), node)
    })
  }
}

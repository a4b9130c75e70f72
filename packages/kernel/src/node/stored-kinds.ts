// An aggregate's context and name are its key in the log. After a rename its history would seem empty, so this says so.
import type { ClientStatus } from '@wow/cluster-core'
import { publishedBy } from '../aggregates/published-code.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import type { AggregateKind } from '../ports/rows.ts'
import { scheduler } from '../schedules/scheduler.ts'

const CHECK_INTERVAL_MS = 5000

interface Named {
  readonly context: string
  readonly name: string
}

/** The stored kinds that are neither defined nor ignored. */
export function undefinedKinds(
  stored: readonly AggregateKind[],
  defined: readonly Named[],
  { ignoredAggregates }: { readonly ignoredAggregates: readonly string[] },
): (AggregateKind & { readonly label: string; readonly message: string })[] {
  return stored.flatMap((kind) => {
    const label = `${kind.context}.${kind.aggregate}`
    const isDefined = [scheduler, ...defined].some(
      ({ context, name }) => context === kind.context && name === kind.aggregate,
    )
    if (isDefined || ignoredAggregates.includes(label)) return []
    const message =
      `The log has aggregates of the kind ${label}, which no code defines. If you changed its context or name, change it back: ` +
      `under a new name it has no history, and old request ids commit again. If it is retired, add "${label}" to ignoredAggregates.`
    return { ...kind, label, message }
  })
}

/** Compares the kinds in the log with those that the live members define. It needs the `scanner` port. */
export class StoredKindsWatch {
  problems: string[] = []
  /** The kinds that were defined when the log was last asked. */
  #checkedAgainst: string | undefined

  constructor(
    private readonly log: LogClient,
    private readonly runtime: Runtime,
    private readonly settings: {
      readonly service: string
      readonly ignoredAggregates: readonly string[]
      readonly aggregates: readonly Named[]
    },
  ) {}

  /** Checks now, and again whenever the members' kinds have changed. It never rejects. */
  async watch(metadataOf: () => ClientStatus['metadata']): Promise<void> {
    const { log, settings } = this
    const { clock, deadlines, reporter } = this.runtime
    const { scanner } = log.store
    if (log.isStopping || scanner === undefined) return
    const published = Object.values(metadataOf()).flatMap((metadata) => publishedBy({ metadata }))
    const defined = [...this.settings.aggregates, ...published]
    const signature = JSON.stringify([...new Set(defined.map(({ context, name }) => `${context}\0${name}`))].sort())
    const stored =
      signature === this.#checkedAgainst
        ? undefined
        : await log.query('list the kinds of aggregate', () => scanner.listKinds(settings.service)).catch(() => {})
    if (log.isStopping) return
    if (stored) {
      const strays = undefinedKinds(stored, defined, this.settings)
      for (const { label: subject, message } of strays)
        reporter.notify({ level: 'error', kind: 'aggregate-undefined', subject, message })
      this.problems = strays.map(({ message }) => message)
      this.#checkedAgainst = signature
    }
    deadlines.add(clock.now() + CHECK_INTERVAL_MS, () => void this.watch(metadataOf))
  }
}

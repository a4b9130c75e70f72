// Erases aggregates, and searches the store for what an erasure should have removed.
import { partitionOf } from '@wow/cluster-core'
import type { SendResult, Stream } from '@wow/kernel'
import type { TestCaller } from '../cluster/test-caller.ts'
import { TOMBSTONE, type Target } from '../history/history.ts'
import { refOf, targetOf } from './any-ref.ts'
import { awaitable, waitOutcomeOf, type OpenSend } from './callers.ts'
import type { Erasure } from './change-plan.ts'
import type { World } from './world.ts'

const SNAPSHOT = { tag: 'simulated', position: 1, version: 1, state: '{}' }
const WHOLE = { maxRows: 100_000, maxBytes: Infinity }
const PAYLOAD = ['events', 'answer', 'meta', 'fingerprint', 'trace', 'timers'] as const

export class Erasers {
  readonly erasures: OpenSend[] = []

  constructor(private readonly world: World) {}

  async erase(caller: TestCaller, erasure: Erasure): Promise<SendResult | undefined> {
    const { plan, cluster, journal, calls, revisions } = this.world
    const { id, timeoutMs, retry } = erasure
    const code = revisions.codeOf(caller.name, plan.workloads[0]!)
    const target = targetOf(code, id)
    const awaited = erasure.waits ? awaitable(this.world, caller, code) : []
    const waitFor = awaited.length > 0 ? awaited : undefined
    const name = `erasure ${this.erasures.length + 1} of ${id}`
    const startedAt = journal.note(caller.name, `${name} within ${timeoutMs} ms${waitFor ? ', waiting' : ''}`)
    const record: OpenSend = {
      ...target,
      type: 'erase',
      requestId: name,
      retried: retry,
      waitFor,
      startedAt,
      decisions: [],
    }
    this.erasures.push(record)
    // Gives the erasure a snapshot to remove. No history of a run is long enough for a node to save one.
    void cluster.store.log.snapshots.save(this.#streamOf(target), SNAPSHOT)
    const result = await calls.timed({ caller, name, timeoutMs }, () =>
      refOf(caller, code, id).erase({ timeoutMs, retry, waitFor, meta: { name } }),
    )
    if (result === undefined) return undefined
    const waited = waitOutcomeOf(result)
    record.result = result
    record.endedAt = journal.note(caller.name, `told ${name} ${result.code}${waited ? `, wait: ${waited}` : ''}`)
    journal.count('erasures', waited === 'handled' ? 'awaited erasure' : `${result.status} erasure`)
    if (result.status === 'committed') await this.checkStore(target)
    return result
  }

  /** For an aggregate whose erasure has committed. A rewind may have undone it since. */
  async checkStore(target: Target): Promise<void> {
    const { plan, cluster, journal } = this.world
    if (!this.world.log.isErased(target)) return
    const { log } = cluster.store
    const stream = this.#streamOf(target)
    const [{ rows }, [snapshot], timers, ...progress] = await Promise.all([
      log.history.read({ stream, afterPosition: 0 }, WHOLE),
      log.snapshots.load([stream]),
      log.timers.list(stream),
      ...plan.subscriptions.map(({ name }) =>
        log.checkpoints.read({ service: stream.service, name, kinds: [stream] }, { ids: [target.id] }),
      ),
    ])
    const left = {
      'a row': rows.some((row) => row.kind !== TOMBSTONE && PAYLOAD.some((field) => row[field] !== null)),
      'a snapshot': snapshot !== undefined,
      'a timer': timers.length > 0,
      'an error': progress.some(({ setAside }) => setAside.some(({ error }) => error !== null)),
    }
    for (const [what, isLeft] of Object.entries(left))
      if (isLeft)
        journal.violate('left-in-store', `${target.id} is erased, but the store still has ${what} with its data`)
  }

  #streamOf({ context, aggregate, id }: Target): Stream {
    const { service, partitions } = this.world.cluster
    return { service, context, aggregate, id, partition: partitionOf({ context, aggregate, id }, partitions) }
  }
}

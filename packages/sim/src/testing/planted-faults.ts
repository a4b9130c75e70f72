import type { ViolationKind } from '@wow/testkit'

export interface PlantedFault {
  /** In the built packages. */
  readonly file: string
  readonly find: string
  readonly replace: string
  /** The checker must name one of these. */
  readonly showsAs: readonly ViolationKind[]
}

export const PLANTED_FAULTS: Readonly<Record<string, PlantedFault>> = {
  'degrade after a send': {
    file: 'cluster-core/dist/routing/partitioned-router.js',
    find: "if (call.command.kind === 'read')",
    replace: 'if (true)',
    showsAs: ['decided-on-two-nodes', 'executed-after-all'],
  },
  'report a sent forward as not executed': {
    file: 'cluster-core/dist/routing/partitioned-router.js',
    find: 'unknown(call.command.requestId, fate.message)',
    replace: "notExecuted(call.command.requestId, 'BUSY', fate.message)",
    showsAs: ['executed-after-all'],
  },
  'skip the deduplication key': {
    file: 'store-memory/dist/memory-event-log.js',
    find: ' || history.byRequestId.has(row.requestId)',
    replace: '',
    showsAs: ['ran-twice'],
  },
  'reject from a stale cache without logging': {
    file: 'kernel/dist/lane/run.js',
    find: 'if (verdict.logged === undefined) {',
    replace: `if (verdict.logged?.status === 'rejected') {
      return pending.settle({ ...verdict.logged, version: this.head.version, duplicate: false })
    } else if (verdict.logged === undefined) {`,
    showsAs: ['lost', 'other-answer'],
  },
  'answer before the commit': {
    file: 'kernel/dist/lane/run.js',
    find: 'this.steps.push({ pending, answer, logged: true });',
    replace: 'this.steps.push({ pending, answer, logged: true }); pending.settle(answer);',
    showsAs: ['lost', 'other-answer', 'ran-twice', 'out-of-order'],
  },
  'treat a doubtful append as failed': {
    file: 'kernel/dist/log/group-commit.js',
    find: '!(error instanceof StoreError && error.unchanged)',
    replace: 'false',
    showsAs: ['executed-after-all'],
  },
  'accept past the lease': {
    file: 'cluster-core/dist/ownership/tenure.js',
    find: ' && now < this.#validUntil',
    replace: '',
    showsAs: ['two-owners'],
  },
  'leak a reservation': {
    file: 'cluster-core/dist/routing/forwarding.js',
    find: 'reservation.release();',
    replace: '',
    showsAs: ['left-over'],
  },
  'read from the cache without asking the log': {
    file: 'kernel/dist/active-aggregate.js',
    find: 'const latest = this.history.refresh();',
    replace: 'const latest = Promise.resolve(this.history.head ?? this.history.refresh());',
    showsAs: ['out-of-order'],
  },
}

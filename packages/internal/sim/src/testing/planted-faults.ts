import type { CompleteEventLog } from '@wow/kernel'
import type { ViolationKind } from '@wow/testkit'
import { PLANTED_CHANGE_FAULTS } from './planted-change-faults.ts'
import { PLANTED_REWIND_FAULTS } from './planted-rewind-faults.ts'

export interface TextChange {
  /** In the built packages. */
  readonly file: string
  readonly find: string
  readonly replace: string
}

export interface PortChange {
  /** Gives the methods that take the place of a memory log's own. */
  wrapLog(log: CompleteEventLog): Partial<CompleteEventLog>
}

export type PlantedFault = (TextChange | PortChange) & {
  /** The checker must name one of these. */
  readonly showsAs: readonly ViolationKind[]
}

export const PLANTED_FAULTS: Readonly<Record<string, PlantedFault>> = {
  'degrade after a send': {
    file: 'cluster-core/dist/routing/partitioned-router.js',
    find: "if (call.command.kind !== 'read')",
    replace: 'if (false)',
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
    find: 'history.byRequestId.has(row.requestId)',
    replace: 'false',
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
    find: 'duplicate: false }, row });',
    replace:
      'duplicate: false }, row }); pending.settle({ ...this.steps.at(-1).answer, row: { partition: 0, position: 0, offset: 0 } });',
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
    file: 'kernel/dist/read.js',
    find: 'undefined ? host.history.refresh()',
    replace: 'undefined ? Promise.resolve(host.history.head ?? host.history.refresh())',
    showsAs: ['out-of-order'],
  },
  'let the feed accept a gap': {
    file: 'kernel/dist/subscriptions/feed.js',
    find: 'if (inbox?.reached !== row.offset - 1)',
    replace: 'if (inbox?.reached < row.offset) inbox.reached = row.offset - 1; if (inbox?.reached !== row.offset - 1)',
    showsAs: ['skipped'],
  },
  'deliver past an aggregate that is set aside': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'else if (cursor.setAside.has(row.id))',
    replace: 'else if (false)',
    showsAs: ['delivered-out-of-order'],
  },
  'deliver an event with the wrong time': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'meta, time }',
    replace: 'meta, time: 0 }',
    showsAs: ['other-event'],
  },
  'commit a checkpoint without checking its stamp': {
    file: 'store-memory/dist/memory-checkpoint-store.js',
    find: 'checkpoints.get(partition)?.stamp !== stamp',
    replace: 'false',
    showsAs: ['applied-twice', 'skipped', 'delivered-out-of-order'],
  },
  'rebuild without the reset': {
    file: 'kernel/dist/subscriptions/subscription-control.js',
    find: 'run: reset',
    replace: 'run() {}',
    showsAs: ['applied-twice'],
  },
  'end a wait without a look at what is set aside': {
    file: 'kernel/dist/waits/handling.js',
    find: 'setAside === undefined',
    replace: 'true',
    showsAs: ['early-wait'],
  },
  'report an aggregate that is being retried as parked': {
    file: 'kernel/dist/waits/handling.js',
    find: "setAside.parked ? 'parked' : 'pending'",
    replace: "'parked'",
    showsAs: ['not-parked'],
  },
  'report a commit as unknown when its wait fails': {
    file: 'kernel/dist/waits/wait.js',
    find: 'handled: false,',
    replace: "status: 'unknown', code: 'UNKNOWN',",
    showsAs: ['other-answer'],
  },
  'leak a wait': {
    file: 'kernel/dist/waits/waits.js',
    find: 'this.#open.delete(number);',
    replace: '',
    showsAs: ['left-over'],
  },
  'give a reaction a new request id each time': {
    file: 'kernel/dist/subscriptions/reaction-ref.js',
    find: "key ?? ''",
    replace: '(globalThis.reactions = (globalThis.reactions ?? 0) + 1)',
    showsAs: ['invariant'],
  },
  ...PLANTED_CHANGE_FAULTS,
  ...PLANTED_REWIND_FAULTS,
}

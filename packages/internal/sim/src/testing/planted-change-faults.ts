// Faults in clients, upgrades, erasure and look-ups.
import type { PlantedFault } from './planted-faults.ts'

export const PLANTED_CHANGE_FAULTS: Readonly<Record<string, PlantedFault>> = {
  'let a client run commands': {
    file: 'kernel/dist/create-client.js',
    find: 'createClient(options) {',
    replace: `createClient(options) {
      const { createNode } = await import('./create-node.js')
      const { members } = await options.store.leases.routes(options.service)
      if (members.length > 0) return createNode({ ...options, partitions: members[0].metadata.partitions })`,
    showsAs: ['decided-on-client'],
  },
  'decide on a history of a later revision': {
    file: 'kernel/dist/state/stored-events.js',
    find: 'row.revision > aggregate.revision',
    replace: 'false',
    showsAs: ['misread'],
  },
  'decide a command of a later revision': {
    file: 'kernel/dist/aggregate-executor.js',
    find: 'revision > aggregate.revision',
    replace: 'false',
    showsAs: ['misread'],
  },
  'load events without their upcasters': {
    file: 'kernel/dist/state/stored-events.js',
    find: 'row.revision < aggregate.revision ? ',
    replace: 'false ? ',
    showsAs: ['against-the-rules', 'wrong-read'],
  },
  'deliver events without their upcasters': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'eventsOf(this.parts.type, id, row)',
    replace: '(eventsOf(this.parts.type, id, row), JSON.parse(row.events))',
    showsAs: ['other-event'],
  },
  'take a repeat in the newer shape for another command': {
    file: 'kernel/dist/lane/repeats.js',
    find: 'earlier.conversions.length > 0',
    replace: 'false',
    showsAs: ['other-answer'],
  },
  'say OUTDATED without asking another member': {
    file: 'cluster-core/dist/routing/partitioned-router.js',
    find: '|| !mayAskOthers',
    replace: '|| true',
    showsAs: ['not-outdated'],
  },
  'pass over events that wait for newer code': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'this.change(this.unreadable, this.#freed)',
    replace: 'this.change([], this.#freed)',
    showsAs: ['skipped'],
  },
  'leave a row unblanked': {
    file: 'store-memory/dist/memory-event-log.js',
    find: 'stored.position - 1)',
    replace: 'stored.position - 2)',
    showsAs: ['left-in-store'],
  },
  'keep the snapshot of an erased aggregate': {
    file: 'store-memory/dist/memory-event-log.js',
    find: 'this.#snapshots.delete(streamKey(stream));',
    replace: '',
    showsAs: ['left-in-store'],
  },
  'keep the errors of an erased aggregate': {
    file: 'store-memory/dist/memory-event-log.js',
    find: 'this.checkpoints.forgetErrors(stream);',
    replace: '',
    showsAs: ['left-in-store'],
  },
  'decide after an erasure': {
    file: 'kernel/dist/decide/decider.js',
    find: 'if (erased)',
    replace: 'if (false)',
    showsAs: ['outlived-erasure'],
  },
  'read a past version as if nothing was erased': {
    file: 'kernel/dist/read.js',
    find: 'if (past.erased)',
    replace: 'if (past.erased) return { ...past, erased: false, version }; if (false)',
    showsAs: ['outlived-erasure'],
  },
  'say ERASED without a tombstone': {
    file: 'kernel/dist/decide/decider.js',
    find: 'if (erased)',
    replace: 'if (erased || expectedVersion === 0)',
    showsAs: ['not-erased'],
  },
  'never call onErased': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: ' && this.parts.subscription.onErased',
    replace: ' && false',
    showsAs: ['skipped'],
  },
  'call onErased for a command without events': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'row.kind === TOMBSTONE && this.parts',
    replace: 'row.events === null && this.parts',
    showsAs: ['not-erased'],
  },
  'give older code the events of newer code': {
    file: 'kernel/dist/subscriptions/batch.js',
    find: 'eventsOf(this.parts.type, id, row)',
    replace:
      'eventsOf(this.parts.type, id, { ...row, revision: Math.min(row.revision, this.parts.type.aggregate.revision) })',
    showsAs: ['misread'],
  },
  'deliver an event again after onErased': {
    file: 'kernel/dist/subscriptions/handler-call.js',
    find: 'subscription.handle(events, context)',
    replace: `subscription.handle(
      [...(this.parts.first?.filter(({ id }) => id === this.parts.erased) ?? []), ...((this.parts.first ??= events), events)],
      context,
    ) : (this.parts.erased = erasure.id) === undefined ? undefined`,
    showsAs: ['outlived-erasure'],
  },
  'end the wait of an erasure before onErased': {
    file: 'kernel/dist/erasure.js',
    find: 'placed(answer, row.position, row.offset, context)',
    replace: 'placed(answer, row.position - 1, row.offset - 1, context)',
    showsAs: ['early-wait'],
  },
  'find no outcome for a rejection': {
    file: 'kernel/dist/caller/look-ups.js',
    find: 'return row ? describe(row)',
    replace: 'return row?.events ? describe(row)',
    showsAs: ['wrong-look-up'],
  },
  'start a history one row late': {
    file: 'kernel/dist/caller/look-ups.js',
    find: '{ stream, afterPosition }',
    replace: '{ stream, afterPosition: afterPosition + 1 }',
    showsAs: ['wrong-look-up'],
  },
  'give the latest state for a past version': {
    file: 'kernel/dist/read.js',
    find: 'latest.erased ? latest : past',
    replace: 'latest.erased ? latest : { ...past, state: latest.state }',
    showsAs: ['wrong-read'],
  },
}

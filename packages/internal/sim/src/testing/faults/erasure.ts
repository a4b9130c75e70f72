import type { EventOrigin, Snapshot } from '@wow/kernel'
import { Decider } from '../../../../../kernel/dist/commands/decider.js'
import type { PlantedFaults } from '../planted-fault.ts'
import { overlay, wrapMethod } from '../wrap.ts'
import { changeFeedRows, changeSubscriptions } from './changes.ts'

// Maps are by id, since only purses are erased.
export const ERASURE_FAULTS: PlantedFaults = {
  'leave a row unblanked': {
    sharedLog: ({ erasure }) => ({
      erasure: overlay(erasure, {
        async erase(stream, tombstone) {
          const stored = await erasure.erase(stream, tombstone, 1)
          if (stored.position > 2) await erasure.blank(stream, { first: 2, last: stored.position - 1 }, stored.token)
          return stored
        },
      }),
    }),
    showsAs: ['left-in-store'],
  },
  'keep the snapshot of an erased aggregate': {
    sharedLog({ erasure, snapshots }) {
      const kept = new Map<string, Snapshot>()
      return {
        erasure: overlay(erasure, {
          async erase(stream, ...rest) {
            const [snapshot] = await snapshots.load([stream])
            if (snapshot) kept.set(stream.id, snapshot)
            return erasure.erase(stream, ...rest)
          },
        }),
        snapshots: overlay(snapshots, {
          load: async (streams) =>
            (await snapshots.load(streams)).map((snapshot, index) => snapshot ?? kept.get(streams[index]!.id)),
        }),
      }
    },
    showsAs: ['left-in-store'],
  },
  'keep the errors of an erased aggregate': {
    sharedLog({ checkpoints }) {
      const kept = new Map<string, string | null>()
      return {
        checkpoints: overlay(checkpoints, {
          commit(key, change, writes) {
            for (const { id, error } of change.setAside) kept.set(`${key.name} ${id}`, error)
            return checkpoints.commit(key, change, writes)
          },
          async read(key, request) {
            const progress = await checkpoints.read(key, request)
            const setAside = progress.setAside.map((entry) => ({
              ...entry,
              error: entry.error ?? kept.get(`${key.name} ${entry.id}`) ?? null,
            }))
            return { ...progress, setAside }
          },
        }),
      }
    },
    showsAs: ['left-in-store'],
  },
  'decide after an erasure': {
    patchKernel: () =>
      wrapMethod(
        Decider,
        'decide',
        (decide) => (pending, head, now) => decide(pending, { ...head, erased: false }, now),
      ),
    showsAs: ['outlived-erasure'],
  },
  'read a past version as if nothing was erased': {
    ref: (ref) => ({
      async read(options) {
        const reading = await ref.read(options)
        const version = options?.version
        return reading.erased && version !== undefined ? { state: reading.state, version } : reading
      },
    }),
    showsAs: ['outlived-erasure'],
  },
  'say ERASED without a tombstone': {
    clusterOptions: ({ execute }) => ({
      execute: (command, context) =>
        command.expectedVersion === 0 ? { status: 'rejected', code: 'ERASED' } : execute(command, context),
    }),
    showsAs: ['not-erased'],
  },
  'never call onErased': {
    options: (options) => changeSubscriptions(options, () => ({ onErased: undefined })),
    showsAs: ['skipped'],
  },
  'call onErased for a command without events': {
    ownLog: (log) => changeFeedRows(log, (row) => (row.events === null ? { ...row, kind: 'erased' } : row)),
    showsAs: ['not-erased'],
  },
  'deliver an event again after onErased': {
    options: (options) =>
      changeSubscriptions(options, ({ handle, onErased, concurrency }) => {
        if (concurrency !== undefined) return {}
        const lastEvents = new Map<string, EventOrigin>()
        const again: EventOrigin[] = []
        return {
          handle(events: EventOrigin[], context) {
            for (const event of events) if (event.aggregate === 'purse') lastEvents.set(event.id, event)
            return handle([...again.splice(0), ...events] as never[], context)
          },
          onErased:
            onErased &&
            ((id, ...rest) => {
              if (lastEvents.has(id)) again.push(lastEvents.get(id)!)
              return onErased(id, ...rest)
            }),
        }
      }),
    showsAs: ['outlived-erasure'],
  },
  'end the wait of an erasure before onErased': {
    // The wait is for the row before the tombstone.
    ownLog: ({ erasure }) => ({
      erasure: overlay(erasure, {
        async erase(...args) {
          const stored = await erasure.erase(...args)
          return { ...stored, offset: stored.offset - 1 }
        },
      }),
    }),
    showsAs: ['early-wait'],
  },
}

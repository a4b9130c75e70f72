import type { EventOrigin, HandlerContext, ReactionRef, Schemas } from '@wow/kernel'
import type { PlantedFaults } from '../planted-fault.ts'
import { overlay } from '../wrap.ts'
import { changeFeedRows, changeSetAside, changeSubscriptions } from './changes.ts'

type AnyReactionRef = ReactionRef<unknown, Schemas, Record<string, () => never>>

/** A reaction's request id is derived from its key, among other things. */
function withKeys(context: HandlerContext, nextKey: () => string): HandlerContext {
  function ref(aggregate: never, id: string): AnyReactionRef {
    const sound = context.ref(aggregate, id) as AnyReactionRef
    return overlay(sound, { send: (type, body, options) => sound.send(type, body, { ...options, key: nextKey() }) })
  }
  return overlay(context, { ref: ref as HandlerContext['ref'] })
}

export const SUBSCRIPTION_FAULTS: PlantedFaults = {
  'let the feed accept a gap': {
    // A subscription that is behind passes over the first row that it missed.
    ownLog: (log) =>
      changeFeedRows(log, (row, index, page) => (index === 0 && page.length > 1 ? { ...row, events: null } : row)),
    showsAs: ['skipped'],
  },
  'deliver past an aggregate that is set aside': {
    // A partition's next owner does not learn what is set aside.
    ownLog: (log) => changeSetAside(log, (setAside, { ids }) => (ids ? setAside : [])),
    showsAs: ['delivered-out-of-order'],
  },
  'deliver an event with the wrong time': {
    options: (options) =>
      changeSubscriptions(options, ({ handle }) => ({
        handle: (events: EventOrigin[], context) =>
          handle(
            events.map((event) => ({ ...event, time: 0 }) as never),
            context,
          ),
      })),
    showsAs: ['other-event'],
  },
  'commit a checkpoint without checking its stamp': {
    sharedLog: ({ checkpoints: store }) => ({
      checkpoints: overlay(store, {
        async commit(key, change, writes) {
          const stored = await store.read(key, {})
          const stamps = new Map(stored.checkpoints.map(({ partition, stamp }) => [partition, stamp]))
          const checkpoints = change.checkpoints.map((each) => ({ ...each, stamp: stamps.get(each.partition)! }))
          return store.commit(key, { ...change, checkpoints }, writes)
        },
      }),
    }),
    showsAs: ['applied-twice', 'skipped', 'delivered-out-of-order'],
  },
  'rebuild without the reset': {
    options: (options) => changeSubscriptions(options, ({ reset }) => ({ reset: reset && (() => {}) })),
    showsAs: ['applied-twice'],
  },
  'give a reaction a new request id each time': {
    options: (options) =>
      changeSubscriptions(options, ({ handle }) => ({
        handle: (events, context) =>
          handle(
            events,
            withKeys(context, () => String(options.clock!.random())),
          ),
      })),
    showsAs: ['invariant'],
  },
}

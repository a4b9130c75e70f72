// Changes that several faults make to ports and subscriptions.
import type {
  CheckpointMove,
  ClientOptions,
  CompleteEventLog,
  EventOrigin,
  FeedRow,
  HandlerContext,
  ReactionOptions,
  ReactionRef,
  Schemas,
  Progress,
  ProgressRequest,
  Subscription,
} from '@wow/kernel'
import { overlay } from '../wrap.ts'

type AnyReactionRef = ReactionRef<unknown, Schemas, Record<string, () => never>>

/** Changes the rows that subscriptions read. Unless one is ordered, the rows that its node commits do not pass through the feed. */
export function changeFeedRows(
  log: CompleteEventLog,
  change: (row: FeedRow, index: number, page: readonly FeedRow[]) => FeedRow,
): Partial<CompleteEventLog> {
  return {
    feed: {
      read: async (...args) => (await log.feed.read(...args)).map((page) => ({ ...page, rows: page.rows.map(change) })),
    },
  }
}

/** Changes what the checkpoint store says is set aside. Among a node's requests, those of waits name `ids`. */
export function changeSetAside(
  { checkpoints }: CompleteEventLog,
  change: (setAside: Progress['setAside'], request: ProgressRequest) => Progress['setAside'],
): Partial<CompleteEventLog> {
  return {
    checkpoints: overlay(checkpoints, {
      async read(key, request) {
        const progress = await checkpoints.read(key, request)
        return { ...progress, setAside: change(progress.setAside, request) }
      },
    }),
  }
}

/** Changes each move of a checkpoint before the store checks it. `fitting` has the values that pass those checks. */
export function changeMoves(
  { checkpoints: store, feed }: CompleteEventLog,
  change: (move: CheckpointMove, fitting: Pick<CheckpointMove, 'stamp' | 'tokenSum'>) => CheckpointMove,
): Partial<CompleteEventLog> {
  return {
    checkpoints: overlay(store, {
      async commit(key, sound, writes) {
        const stored = await store.read(key, {})
        const moves = sound.checkpoints.map(async (move) => {
          const { kind, partition } = move
          const { offset, stamp } = stored.checkpoints.find(
            (each) => each.kind === kind && each.partition === partition,
          )!
          const request = {
            context: key.kinds[kind]!.context,
            partition,
            afterOffset: offset,
            maxRows: Math.max(move.offset - offset, 0),
          }
          const [page] = await feed.read(key.service, [request], Infinity)
          return change(move, { stamp, tokenSum: page!.rows.reduce((sum, { token }) => sum + (token % 2 ** 32), 0) })
        })
        return store.commit(key, { ...sound, checkpoints: await Promise.all(moves) }, writes)
      },
    }),
  }
}

export function changeSubscriptions(
  { subscriptions = [] }: ClientOptions,
  change: (sound: Subscription) => Partial<Subscription>,
): Partial<ClientOptions> {
  return { subscriptions: subscriptions.map((sound) => ({ ...sound, ...change(sound) })) }
}

/** Changes the options of the commands that handlers send. */
export function changeSends(
  options: ClientOptions,
  change: (cause: EventOrigin) => Partial<ReactionOptions>,
): Partial<ClientOptions> {
  return changeSubscriptions(options, ({ handle }) => ({
    handle(given: EventOrigin, context: HandlerContext) {
      function ref(aggregate: never, id: string): AnyReactionRef {
        const sound = context.ref(aggregate, id) as AnyReactionRef
        // Only a reaction names no cause, and that is given one event.
        return overlay(sound, {
          send: (type, body, own) => sound.send(type, body, { ...own, ...change(own.cause ?? given) }),
        })
      }
      return handle(given as never, overlay(context, { ref: ref as HandlerContext['ref'] }) as never)
    },
  }))
}

// Changes that several faults make to ports and subscriptions.
import type {
  ClientOptions,
  CompleteEventLog,
  PartitionRow,
  Progress,
  ProgressRequest,
  Subscription,
} from '@wow/kernel'
import { overlay } from '../wrap.ts'

/** Changes the rows that subscriptions read. The rows that a node has just committed do not pass through the feed. */
export function changeFeedRows(
  log: CompleteEventLog,
  change: (row: PartitionRow, index: number, page: readonly PartitionRow[]) => PartitionRow,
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

export function changeSubscriptions(
  { subscriptions = [] }: ClientOptions,
  change: (sound: Subscription) => Partial<Subscription>,
): Partial<ClientOptions> {
  return { subscriptions: subscriptions.map((sound) => ({ ...sound, ...change(sound) })) }
}

// From a commit until a watcher in another process has it.
import { freePort } from '@wow/rig/loopback'
import { quantile, type Pace } from '../harness/compare.ts'
import { rounded } from '../harness/table.ts'
import type { Part } from '../limits/finding.ts'
import { takeCommits, whenSeen, type Watching, type Writer } from './commits.ts'
import type { NotifyCalls } from './notify-main.ts'
import type { ReaderCalls } from './reader-main.ts'
import { accountOf, Stage } from './stage.ts'

const MAX_P50_MS = 5
const PER_SECOND = 100
const TURNS_PER_ROUND = 2
const WARM_UP_TURNS = 3

interface Path {
  readonly id: string
  readonly writer: Writer
  readonly watching: Watching
}

type SetUp = (stage: Stage, database: string) => Promise<Path>

export const DELAYS: readonly Part[] = [
  delayOf('`watch` on another node', onAnotherNode(0), MAX_P50_MS),
  delayOf('`watch` on another node, with a state of 100 KB', onAnotherNode(100_000)),
  delayOf('`watch` on a client', onClient),
  delayOf('`events` on another node', eventsOnAnotherNode),
  delayOf('a reader of server-sent events from another node', overHttp),
  delayOf('a LISTEN, with NOTIFY in the one statement', byHand),
]

function delayOf(watcher: string, setUp: SetUp, maxP50Ms?: number): Part {
  return {
    what: `From a commit to ${watcher}`,
    measure: (venue, pace) =>
      Stage.run(async (stage) => {
        const seen = await timeDeposits(await setUp(stage, await venue.postgres()), pace)
        const delays = seen.map(({ seenAt, at }) => seenAt - at)
        const withWrite = seen.map(({ seenAt, startedAt }) => seenAt - startedAt)
        const text = (ms: number[]): string =>
          `p50 ${rounded(quantile(ms, 0.5))} ms, p99 ${rounded(quantile(ms, 0.99))} ms`
        return {
          measured: `${text(delays)}; with the write ${text(withWrite)}`,
          bar:
            maxP50Ms === undefined
              ? undefined
              : { text: `p50 at most ${maxP50Ms} ms`, met: quantile(delays, 0.5) <= maxP50Ms },
        }
      }),
  }
}

async function timeDeposits({ id, writer, watching }: Path, { rounds, turnMs }: Pace): ReturnType<typeof whenSeen> {
  const warmUp = await writer.ask('deposit', { ids: [id], load: { inFlight: 1, durationMs: WARM_UP_TURNS * turnMs } })
  await takeCommits(writer, warmUp.operations)
  await watching.ask('catchUp', new Map([[id, warmUp.operations]]))
  const load = { perSecond: PER_SECOND, durationMs: rounds * TURNS_PER_ROUND * turnMs }
  const { operations } = await writer.ask('deposit', { ids: [id], load })
  return whenSeen(watching, await takeCommits(writer, operations))
}

function onAnotherNode(stateBytes: number): SetUp {
  return async (stage, database) => {
    const [writer, watching] = await stage.cluster({ database, stateBytes }, { database, stateBytes })
    const id = await accountOf(writer)
    await watching.ask('watch', [id])
    return { id, writer, watching }
  }
}

async function onClient(stage: Stage, database: string): Promise<Path> {
  const [writer] = await stage.cluster({ database })
  const [id, watching] = [await accountOf(writer), await stage.wow({ database, role: 'client' })]
  await watching.ask('watch', [id])
  return { id, writer, watching }
}

async function eventsOnAnotherNode(stage: Stage, database: string): Promise<Path> {
  const [writer, watching] = await stage.cluster({ database }, { database })
  const id = await accountOf(writer)
  await watching.ask('followEvents', id)
  return { id, writer, watching }
}

async function overHttp(stage: Stage, database: string): Promise<Path> {
  const [writer, server] = await stage.cluster({ database }, { database })
  const [id, port] = [await accountOf(writer), await freePort()]
  await server.ask('serveApi', port)
  const watching = stage.spawn<ReaderCalls>('reader-main.ts')
  await watching.ask('read', { port, id })
  return { id, writer, watching }
}

async function byHand(stage: Stage, database: string): Promise<Path> {
  const [writer, watching] = [stage.spawn<NotifyCalls>('notify-main.ts'), stage.spawn<NotifyCalls>('notify-main.ts')]
  for (const remote of [writer, watching]) await remote.ask('start', database)
  await watching.ask('listen', 'account-0')
  return { id: 'account-0', writer, watching }
}

import { count, DEFAULT_COMMANDS, runLoad, type Exchange } from 'demo'
import { deposit } from '../deposit.ts'
import type { Arena, Scenario } from '../scenario.ts'

const COMMANDS = 10 * DEFAULT_COMMANDS
/** The default of `maxCachedAggregates`. */
const CACHE_ENTRIES = 50_000
/** One command for each of this many accounts fills three caches, with a margin for uneven shares. */
const FILLING = 165_000
/** More than the caches hold, so that entries are evicted to the end. */
const ACCOUNTS = 250_000
const FLAT_PERCENT = 10

export const memory: Scenario = {
  title: 'Ten times the commands',
  limitMs: 400_000,
  async run(arena) {
    const filling = await sendRange(arena, 0, FILLING)
    const fewest = Math.min(...arena.cluster.live.map(({ counters }) => counters.held))
    const full = await weigh(arena)
    const rest = await sendRange(arena, FILLING, COMMANDS)
    const end = await weigh(arena)

    const growth = Math.max(...end.map(({ heapUsed }, node) => 100 * (heapUsed / full[node]!.heapUsed - 1)))
    const change = (field: 'heapUsed' | 'rss'): string =>
      end.map((last, node) => `${mebibytes(full[node]![field])} to ${mebibytes(last[field])}`).join(', ')
    return {
      exchanges: [...filling, ...rest],
      findings: [
        { bar: 'Every cache filled', measured: `${count(fewest)} accounts or more`, met: fewest >= CACHE_ENTRIES },
        {
          bar: `Heap flat from then (${FLAT_PERCENT}%)`,
          measured: `grew ${growth.toFixed(1)}% at most`,
          met: growth <= FLAT_PERCENT,
        },
      ],
      notes: [
        `Each node's MiB after ${count(FILLING)} and ${count(COMMANDS)} commands, over ${count(ACCOUNTS)} accounts:`,
        `heap after a collection ${change('heapUsed')}; resident ${change('rss')}.`,
      ],
    }
  },
}

async function sendRange({ cluster, signal }: Arena, from: number, to: number): Promise<Exchange[]> {
  const commands = Array.from({ length: to - from }, (_, index) => deposit('many', from + index, ACCOUNTS))
  return (await runLoad({ commands, signal, targets: () => cluster.live, onAnswered() {} })).exchanges
}

function weigh({ cluster }: Arena): Promise<NodeJS.MemoryUsage[]> {
  return Promise.all(cluster.live.map(async (node) => (await node.invoke<NodeJS.MemoryUsage>('memory'))!))
}

function mebibytes(bytes: number): string {
  return (bytes / 2 ** 20).toFixed(1)
}

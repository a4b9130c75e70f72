// Links that carry nothing, in one direction or in both.
import { dropPackets, type DropRule, type Host } from '@wow/rig'
import type { BankProcess } from 'demo'
import { backIn, within } from '../findings.ts'
import { heldBy, nothingMoves, timeUntil } from '../holdings.ts'
import type { Arena, Finding, Outcome } from '../scenario.ts'
import { runFault } from '../scenarios/fault.ts'
import { cutProof } from './proofs.ts'
import { INTERNAL_PORT, type HostScenario, type Site } from './site.ts'

/** Longer than an unreachable node needs to give up its partitions. */
const CUT_MS = 12_000
const MOVE_BAR_MS = 10_000
const AFTERMATH_MS = 3000
const PROBES = 10

interface Cut extends Pick<HostScenario, 'title' | 'family'> {
  rules(site: Site): DropRule[]
  /** How many nodes, counting from the first, must give up their partitions. With 0, none may move. */
  readonly givingUp: number
  /** Those nodes cannot reach the database, so the commands sent through them are not timed. */
  readonly losesDatabase?: boolean
}

function cut({ rules: rulesFor, givingUp, losesDatabase, ...scenario }: Cut): HostScenario {
  async function run(arena: Arena, site: Site): Promise<Outcome> {
    const rules = rulesFor(site)
    const losers = arena.cluster.live.slice(0, givingUp)
    return runFault(arena, {
      counting: losesDatabase ? { except: losers } : 'all',
      async inject() {
        // Counted before the cut, since a node that loses the database soon lists none of its own.
        const partitions = await countHeld(arena.cluster.live)
        const heal = await dropPackets(rules)
        const from = performance.now()
        const [links, ownership] = await Promise.all([
          site.network.measure(PROBES),
          givingUp === 0
            ? nothingMoves(arena, CUT_MS).then((finding) => [finding])
            : handOver(arena, losers, partitions),
          arena.wait(CUT_MS),
        ])
        const proof = cutProof(links, rules, await heal())
        const recovered = await recovery(arena)
        await arena.wait(AFTERMATH_MS)
        return (tries) => [proof, backIn(tries, { from, barMs: 2000 }), ...ownership, recovered]
      },
    })
  }
  return { ...scenario, run }
}

async function countHeld(nodes: readonly BankProcess[]): Promise<number> {
  return (await Promise.all(nodes.map(heldBy))).flat().length
}

async function handOver(arena: Arena, losers: readonly BankProcess[], partitions: number): Promise<Finding[]> {
  const others = arena.cluster.live.filter((node) => !losers.includes(node))
  const ms = await timeUntil(arena, CUT_MS, async () => (await countHeld(others)) === partitions)
  return [within('The others own everything within', { ms, barMs: MOVE_BAR_MS })]
}

/** Every node has a share again, and reports no problem. */
async function recovery(arena: Arena): Promise<Finding> {
  const isWell = async (node: BankProcess): Promise<boolean> => {
    const { problems, settled, held } = (await node.call('status'))!
    return problems.length === 0 && settled && Object.values(held).flat().length > 0
  }
  const ms = await timeUntil(arena, 2 * MOVE_BAR_MS, async () =>
    (await Promise.all(arena.cluster.live.map(isWell))).every(Boolean),
  )
  return within('After the repair, healthy within', { ms, barMs: MOVE_BAR_MS })
}

function bothWays(one: readonly Host[], other: readonly Host[]): DropRule[] {
  return [
    { from: one, to: other },
    { from: other, to: one },
  ]
}

function noWayIn({ nodes: [first, ...rest] }: Site): DropRule[] {
  return [{ from: rest, to: [first], port: INTERNAL_PORT }]
}

export const linkCutOneWay: HostScenario = cut({
  title: 'One link cut one way',
  rules: ({ nodes: [first, second] }) => [{ from: [first], to: [second] }],
  givingUp: 0,
})

export const linkCutBothWays: HostScenario = cut({
  title: 'One link cut both ways',
  rules: ({ nodes: [first, second] }) => bothWays([first], [second]),
  givingUp: 0,
})

export const inboundBlocked: HostScenario = cut({ title: 'No peer can connect to a node', rules: noWayIn, givingUp: 1 })

export const inboundBlockedOnIPv6: HostScenario = cut({
  title: 'No peer can connect, on IPv6',
  family: 'IPv6',
  rules: noWayIn,
  givingUp: 1,
})

export const outboundBlocked: HostScenario = cut({
  title: 'A node can connect to no peer',
  rules: ({ nodes: [first, ...rest] }) => [{ from: [first], to: rest, port: INTERNAL_PORT }],
  givingUp: 0,
})

export const nodeCutOff: HostScenario = cut({
  title: 'A node cut from all peers',
  rules: ({ nodes: [first, ...rest] }) => bothWays([first], rest),
  givingUp: 1,
})

export const split: HostScenario = cut({
  title: 'Split into two and three',
  rules: ({ nodes }) => bothWays(nodes.slice(0, 2), nodes.slice(2)),
  givingUp: 0,
})

export const splitFromDatabase: HostScenario = cut({
  title: 'Split, and two lose the database',
  rules: ({ nodes, database }) => bothWays(nodes.slice(0, 2), [...nodes.slice(2), database]),
  givingUp: 2,
  losesDatabase: true,
})

import { setImmediate as nextTurn } from 'node:timers/promises'
import type { HttpChannelOptions } from '@wow/channel-http'
import type { ClusterOptions } from '@wow/cluster-core'
import { memoryStore } from '@wow/store-memory'
import { expect, onTestFinished, test } from 'vitest'
import { authority } from './testing/certificates.ts'
import { join } from './testing/socket-node.ts'

const PATIENT = { timeout: 15_000 }
const MAX_COMMANDS = 2_000_000

/** Three nodes, to which 24 callers send one command after another, with no retries. */
async function loadedCluster(channel: HttpChannelOptions, options: Partial<ClusterOptions> = {}) {
  const { leases } = memoryStore()
  const start = (channelOptions: HttpChannelOptions) => join({ leases, ...options }, channelOptions)
  const nodes = await Promise.all([0, 1, 2].map(() => start(channel)))
  const everyNode = [...nodes]
  const statuses = () => nodes.map(({ cluster }) => cluster.status())
  const isSettled = () =>
    statuses().every(({ settled, members, held }) => settled && members.length === 3 && held.rooms!.length > 70)
  await expect.poll(isSettled, PATIENT).toBe(true)

  const codes = new Set<string>()
  let [sent, isLoading] = [0, true]
  const callers = Array.from({ length: 24 }, async () => {
    for (; isLoading && sent < MAX_COMMANDS; await nextTurn()) {
      codes.add((await nodes[++sent % nodes.length]!.post(`room-${sent % 1000}`)).code)
    }
  })
  const stopLoad = () => ((isLoading = false), Promise.all(callers))
  onTestFinished(async () => void (await stopLoad()))

  async function untilAllForward() {
    const before = statuses().map(({ counters }) => counters.forwarded)
    await expect
      .poll(() => statuses().every((now, at) => now.counters.forwarded > before[at]! + 100), PATIENT)
      .toBe(true)
  }

  async function roll(next: HttpChannelOptions) {
    for (let restarts = 0; restarts < 3; restarts++) {
      await nodes.shift()!.cluster.stop()
      nodes.push(await start(next))
      everyNode.push(nodes.at(-1)!)
      await expect.poll(isSettled, PATIENT).toBe(true)
      await untilAllForward()
    }
  }

  async function finish() {
    await stopLoad()
    // A node that was turned away would degrade and still commit, so the log is what shows it.
    const complaints = everyNode.flatMap(({ logged }) => logged).filter((line) => /secret|certificate/.test(line))
    return { codes: [...codes], complaints }
  }

  return { nodes, start, roll, untilAllForward, finish }
}

function stepsToNewAuthority() {
  const [old, next] = [authority('old'), authority('next')]
  const [before, after] = [old.issue(), next.issue()]
  const ca = [old.ca, next.ca]
  return { before, after, steps: [{ ...before, ca }, { ...after, ca }, after] }
}

test('a secret is changed by rolling restarts with no failed command', { timeout: 90_000 }, async () => {
  const { roll, finish } = await loadedCluster({ secret: 'old' })
  for (const secret of [['old', 'new'], ['new', 'old'], 'new']) await roll({ secret })
  expect(await finish()).toEqual({ codes: ['OK'], complaints: [] })
})

test(
  'certificates and their CA are changed by rolling restarts with no failed command',
  { timeout: 90_000 },
  async () => {
    const { before, steps } = stepsToNewAuthority()
    const { roll, finish } = await loadedCluster({ tls: { ...before, requestCert: true } })
    for (const files of steps) await roll({ tls: { ...files, requestCert: true } })
    expect(await finish()).toEqual({ codes: ['OK'], complaints: [] })
  },
)

test.each([2048, 0])(
  'they are changed in place with no failed or degraded command (depth %i)',
  async (pipelineDepth) => {
    const { before, after, steps } = stepsToNewAuthority()
    const channel = { tls: { ...before, requestCert: true }, pipelineDepth }
    const { nodes, untilAllForward, finish } = await loadedCluster(channel, { whenOwnerAway: 'busy' })
    for (const files of steps) {
      for (const node of nodes) {
        node.channel.updateTls(files)
        await untilAllForward()
      }
    }
    expect(await finish()).toEqual({ codes: ['OK'], complaints: [] })

    const outsider = (tls: typeof before) => join({ leases: memoryStore().leases }, { tls })
    const { address } = nodes[0]!.cluster
    // Its certificate is accepted, so it gets as far as the check of the token, which it lacks.
    await expect((await outsider(after)).channel.connect(address)).rejects.toThrow('status 401')
    const outdated = await outsider({ ...before, ca: after.ca })
    await expect(outdated.channel.connect(address)).rejects.toThrow("refuses this node's certificate")
  },
)

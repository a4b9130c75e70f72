import type { CommandInput } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { commandIn, never, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'
import type { ChatNodeOptions } from '../testing/chat-node.ts'

type Pair = Awaited<ReturnType<typeof senderAndOwner>>

const occupy = ({ sender, owner, command }: Pair, fields?: Partial<CommandInput>): void => {
  owner.execute = never
  void sender.api.route({ ...command, ...fields })
}

const causes: [name: string, reason: string, arrange: (pair: Pair) => unknown, options?: ChatNodeOptions][] = [
  ['maxInFlightPerPeer is reached', 'peer-full', occupy, { maxInFlightPerPeer: 1 }],
  [
    'maxInFlightBytesPerPeer is reached',
    'peer-full',
    (pair) => occupy(pair, { body: 'x'.repeat(1000) }),
    { maxInFlightBytesPerPeer: 1000 },
  ],
  ['the owner refuses connections', 'unreachable', ({ cluster, owner }) => cluster.cut(owner)],
  [
    'there is no connection by the end of its wait',
    'unreachable',
    ({ network, link }) => [network.cut(link)(), network.blackHole(link)],
  ],
  ['the channel says that it was not sent', 'unsent', ({ owner }) => owner.channel.close(0)],
  ...(['NOT_OWNER', 'EXPIRED', 'UNKNOWN_TYPE', 'TOO_LARGE'] as const).map((refusal): (typeof causes)[number] => [
    `the owner refuses ${refusal}`,
    'refused',
    ({ owner }) => (owner.execute = () => refusal),
  ]),
  [
    'the owner refuses for a reason from a newer version',
    'refused',
    ({ owner }) => (owner.execute = () => ({ refused: 'SOMETHING_NEW' as never })),
  ],
]

describe.each([
  ['run-here', 'runs here once, without the lease', { status: 'committed', value: 'a' }, ['not-held']],
  ['busy', 'is OWNER_AWAY', { status: 'not-executed', code: 'OWNER_AWAY' }, []],
] as const)('under %s, a command %s', (whenOwnerAway, _behaviour, expected, leases) => {
  it.each(causes.map((cause) => [cause[0], cause] as const))('when %s', async (_name, [, reason, arrange, options]) => {
    const pair = await senderAndOwner({ ...options, whenOwnerAway })
    const { cluster, sender, command } = pair
    await arrange(pair)
    expect(await sender.send({ ...command, requestId: 'r' }, { timeoutMs: 1000 })).toMatchObject(expected)
    await cluster.advance(3000)
    const runs = cluster.runs.filter((run) => run.requestId === 'r')
    expect(runs.filter((run) => run.node === 'a').map((run) => run.lease)).toEqual(leases)
    expect(runs.filter((run) => run.node === 'b')).toHaveLength(reason === 'refused' ? 1 : 0)
    expect(sender.degraded).toEqual([reason])
  })

  it('when no owner is known', async () => {
    const cluster = new ChatCluster({ whenOwnerAway })
    const node = await cluster.start()
    node.leases.fail()
    await cluster.until(() => node.held().length === 0)
    expect(await node.send(commandIn(0))).toMatchObject(expected)
    expect(cluster.runs.map((run) => run.lease)).toEqual(leases)
    expect(node.degraded).toEqual(['no-owner'])
  })
})

describe('a node that restarts under its old address', () => {
  it('forwards nothing to itself while its earlier leases run out', async () => {
    const cluster = new ChatCluster()
    const earlier = await cluster.start()
    earlier.kill()
    const node = await cluster.start({ channel: { address: earlier.address } })
    expect(await node.send(commandIn(0))).toMatchObject({ status: 'committed' })
    expect(node.degraded).toEqual(['no-owner'])
    await cluster.settle()
    expect(node.log).toEqual([])
  })
})

// Each JSON file in `wire` has what one version sent. When a test here fails, mend the code and leave the files alone.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { httpChannel } from '@wow/channel-http'
import { systemClock, type Clock } from '@wow/cluster-core'
import { createNode, defineSubscription, type KernelOptions } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { describe, expect, onTestFinished, test } from 'vitest'
import { SILENT } from '../postgres/testing/database.ts'
import { SECRET, sendForward, sendSignals, SERVICE, startPeer, type Form } from './wire/link.ts'
import { account, parcel, startClient, startReceiver, startSender } from './wire/nodes.ts'
import { CALLS, type Recordings } from './wire/scenario.ts'

const WIRE = join(import.meta.dirname, 'wire')
const CASES = globSync('*.json', { cwd: WIRE }).flatMap((file) => {
  const recordings: Recordings = JSON.parse(readFileSync(join(WIRE, file), 'utf8'))
  return Object.entries(recordings).map(([form, recording]) => ({ file, form: form as Form, ...recording }))
})

test('the first release is among the recordings, and each call is in one of them', () => {
  const recorded = CASES.flatMap(({ exchanges }) => Object.keys(exchanges))
  expect(CASES.map(({ file }) => file)).toContain('1.0.0.json')
  expect(recorded).toEqual(expect.arrayContaining(Object.keys(CALLS)))
})

async function during<Running extends { stop(): unknown }>(starting: Promise<Running>) {
  const running = await starting
  onTestFinished(async () => void (await running.stop()))
  return running
}

/** A forward with the types of what differs from run to run. Further fields are allowed, since receivers ignore them. */
function forwardLike(text: string) {
  const [aNumber, aString] = [expect.any(Number), expect.any(String)]
  const { seq, timeoutMs, deadline, ...forward } = JSON.parse(text)
  for (const [name, value] of Object.entries({ seq, timeoutMs, deadline }))
    if (value !== undefined) forward[name] = aNumber
  if (forward.wait) Object.assign(forward.wait, { wait: aNumber, timeoutMs: aNumber })
  if (forward.command.kind && forward.command.requestId) forward.command.requestId = aString
  return forward
}

/** A reply without Wow's own wording and a report's figures, which may change. */
function gist(text: string) {
  const { message: _wording, ...reply } = JSON.parse(text)
  const { result } = reply
  if (result?.message && result.code === result.code.toUpperCase()) result.message = typeof result.message
  // The first release sent such a state in V8's format.
  if (result?.encoding === 'v8') return { result: { status: 'committed', encoded: [['Set', 1], 'new'] } }
  if (result?.requestId === 'inspect') {
    const report = JSON.stringify({ ...result.value, peerQueues: [] })
    result.value = JSON.parse(report, (_key, value) => (typeof value === 'object' ? value : typeof value))
  }
  return reply
}

const replyTo = (forward: string, reply: string) =>
  JSON.stringify({ ...JSON.parse(reply), seq: JSON.parse(forward).seq })
const signalsIn = (bodies: string[]) => bodies.flatMap((body) => JSON.parse(body))

/** The first release also said where new rows are. Now their reader finds that out. */
function signalGist(signal: Record<string, unknown>) {
  const { offset: _offset, partition, ...rest } = signal
  return rest.erased ? { ...rest, partition } : rest
}

describe.each(CASES)('with the $form messages of $file,', ({ form, metadata, exchanges }) => {
  test('a receiver gives the recorded replies and signals', async () => {
    const peer = await during(startPeer(form, () => ''))
    const receiver = await during(startReceiver(peer.address))
    expect(receiver.status().metadata[receiver.id]).toMatchObject(metadata)
    for (const [name, { forward, reply, signals }] of Object.entries(exchanges)) {
      // A recorded deadline is a time on a clock that has long stopped.
      const renewed = forward.replace(/"deadline":\d[\d.]*/, `"deadline":${performance.now() + 20_000}`)
      const answer = await sendForward(receiver.address, form, renewed)
      expect({ [name]: gist(answer.replaceAll(receiver.id, 'receiver')) }).toMatchObject({ [name]: gist(reply) })
      await expect
        .poll(() => ({ [name]: signalsIn(peer.signals) }))
        .toMatchObject({ [name]: signalsIn(signals).map(signalGist) })
      peer.signals.length = 0
    }
  })

  test.each(Object.keys(CALLS).filter((name) => name in exchanges))(
    'a sender writes the recorded forward, and understands the answer: %s',
    async (name) => {
      const { forward, reply, signals } = exchanges[name]!
      const written: string[] = []
      async function answer(sent: string) {
        written.push(sent.replaceAll(sender.id, 'sender'))
        const { node, wait } = JSON.parse(sent).wait ?? {}
        for (const signal of signalsIn(signals))
          await sendSignals(sender.address, form, JSON.stringify([{ ...signal, node, wait }]))
        return replyTo(sent, reply)
      }
      const peer = await during(startPeer(form, answer))
      const sender = await during(startSender(peer.address))

      expect(await CALLS[name]!.make(sender)).toMatchObject(CALLS[name]!.gives)
      expect(written.map((text) => JSON.parse(text))).toMatchObject([forwardLike(forward)])
    },
  )

  const refusals = Object.keys(exchanges).filter((name) => 'refused' in JSON.parse(exchanges[name]!.reply))
  test.each(refusals)('a sender knows that a refused command did not run: %s', async (name) => {
    const peer = await during(startPeer(form, (sent) => replyTo(sent, exchanges[name]!.reply)))
    const sender = await during(startSender(peer.address))
    const result = await sender.ref(account, 'bo').send('deposit', 1)
    expect(result).toMatchObject({ status: 'not-executed' })
    expect(sender.status().degradeReasons).toEqual({ refused: 1 })
  })

  test('a client that the owner refuses has another member run the command', async () => {
    const { notOwner, runHere } = exchanges
    const written: object[] = []
    function answer(sent: string) {
      written.push(JSON.parse(sent))
      return replyTo(sent, runHere!.reply)
    }
    const owner = await during(startPeer(form, (sent) => replyTo(sent, notOwner!.reply)))
    const other = await during(startPeer(form, answer))
    const client = await during(
      startClient([
        { node: 'owner', address: owner.address, holds: 'post', metadata },
        { node: 'other', address: other.address, metadata },
      ]),
    )
    const result = await client.ref(parcel, 'p').send('scan', 'Oslo', { requestId: 's' })
    expect(result).toMatchObject({ status: 'committed', version: 1 })
    expect(written).toMatchObject([{ runHere: true, command: JSON.parse(runHere!.forward).command }])
  })

  test('an owner that is told of rows beside its own hands them to its subscriptions', async () => {
    const heard: string[] = []
    const tracker = defineSubscription({
      name: 'tracker',
      aggregate: parcel,
      from: 'start',
      handle: (events) => void heard.push(...events.map(({ data }) => data)),
      onErased: (id) => void heard.push(`erased ${id}`),
    })
    // Without its long timers the owner never polls, and learns of rows from signals alone.
    const clock: Clock = {
      ...systemClock,
      setTimer: (delayMs, callback) => (delayMs > 500 ? { cancel() {} } : systemClock.setTimer(delayMs, callback)),
    }
    const { log } = memoryStore()
    const startAlone = (options: Partial<KernelOptions>) => {
      const store = { log, leases: memoryStore().leases }
      const shared = { service: SERVICE, aggregates: [parcel], partitions: 1, leaseTtlMs: 60_000, logger: SILENT }
      return during(createNode({ ...shared, store, channel: httpChannel({ secret: SECRET }), ...options }))
    }
    const owner = await startAlone({ subscriptions: [tracker], clock })
    const writer = await startAlone({})

    await writer.ref(parcel, 'p').send('scan', 'Oslo')
    await sendSignals(owner.address, form, exchanges.runHere!.signals[0]!)
    await expect.poll(() => heard).toEqual(['Oslo'])
    await writer.ref(parcel, 'p').erase()
    await sendSignals(owner.address, form, exchanges.eraseHere!.signals[0]!)
    await expect.poll(() => heard).toEqual(['Oslo', 'erased p'])
  })
})

// Writes what today's sender and receiver say to each other into a new file beside this one.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { sendForward, sendSignals, startPeer, type Form } from './link.ts'
import { startReceiver, startSender } from './nodes.ts'
import { CALLS, writtenForwards, type Exchange, type Recording } from './scenario.ts'

const SIGNALS_WITHIN_MS = 300

async function record(form: Form): Promise<Recording> {
  let last: Exchange | undefined
  // Node ids differ at each start, so each side knows the other by a fixed name.
  async function relay(sent: string): Promise<string> {
    const forward = sent.replaceAll(sender.id, 'sender')
    const reply = (await sendForward(receiver.address, form, forward)).replaceAll(receiver.id, 'receiver')
    await setTimeout(SIGNALS_WITHIN_MS)
    last = { forward, reply, signals: tap.signals.splice(0) }
    for (const signals of last.signals) await sendSignals(sender.address, form, signals.replaceAll('sender', sender.id))
    return reply
  }

  const tap = await startPeer(form, relay)
  const sender = await startSender(tap.address)
  const receiver = await startReceiver(tap.address)
  const exchanges: Record<string, Exchange> = {}
  for (const [name, { make, gives }] of Object.entries(CALLS)) {
    assert.partialDeepStrictEqual(await make(sender), gives)
    exchanges[name] = last!
  }
  for (const [name, fields] of Object.entries(writtenForwards(form))) {
    await relay(JSON.stringify({ seq: 1, timeoutMs: 5000, ...fields }))
    exchanges[name] = last!
  }
  const metadata = receiver.status().metadata[receiver.id]!
  await Promise.all([sender.stop(), receiver.stop()])
  tap.stop()
  return { metadata, exchanges }
}

const name = process.argv[2]
assert(name, 'Give the name of the new file, such as the version that is about to be released.')
const recordings = { post: await record('post'), pipeline: await record('pipeline') }
// This fails if the file exists: what has been recorded is never made again.
writeFileSync(join(import.meta.dirname, `${name}.json`), `${JSON.stringify(recordings, null, 2)}\n`, { flag: 'wx' })

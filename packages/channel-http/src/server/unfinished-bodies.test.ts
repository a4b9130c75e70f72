import { describe, expect, test } from 'vitest'
import { committed, FORMS, ids, listeningNode, MIB, openNode } from '../testing/nodes.ts'
import { forwardText, rawClient } from '../testing/raw-client.ts'

const SIGNALS = { ':path': '/wow/internal/signals' }
const LINES = { 'content-type': 'application/x-ndjson' }
const FORWARD = forwardText(7, 'a', 'x'.repeat(10_000))
/** Three unfinished forwards fit, and four do not. */
const context = { maxInFlightBytes: 35_000 }

/** Starts requests that lack only their last byte, one after another. */
async function stall(address: string, count: number, headers = {}) {
  const client = rawClient(address)
  const requests = []
  while (requests.length < count) {
    const request = client.start(headers)
    request.response.catch(() => {})
    await new Promise((resolve) => request.stream.write(FORWARD.slice(0, -1), resolve))
    await client.settle()
    requests.push(request)
  }
  return { client, requests, refused: () => requests.map(({ text }) => text().includes('maxInFlightBytes')) }
}

describe.each([
  ['POSTs', {}, 200],
  ['pipeline lines', LINES, 200],
  ['lists of signals', SIGNALS, 429],
  ['lines of signals', { ...SIGNALS, ...LINES }, 429],
])('unfinished %s', (_, headers, status) => {
  test('past maxInFlightBytes are refused at once, and never run', async () => {
    const { address, received, signals } = await listeningNode({ context })
    const { client, requests, refused } = await stall(address, 5, headers)
    await expect.poll(refused).toEqual([false, false, false, true, true])
    const { stream, response, ended, text } = requests[4]!
    stream.end('}')
    await Promise.all([ended, client.settle()])
    expect([(await response)[':status'], received, signals]).toEqual([status, [], []])
    expect(text()).toMatch(status === 200 ? /^\{"seq":7,"refused":"BUSY",[^\n]*\}\n?$/ : /^The bodies/)
  })

  test.each(['end', 'are reset', 'lose their connection', 'time out'])('free their bytes when they %s', async (end) => {
    const { address, clock } = await listeningNode({ context })
    const { client, requests } = await stall(address, 3, headers)
    if (end === 'end') for (const { stream } of requests) stream.end('}')
    else if (end === 'are reset') for (const { stream } of requests) stream.destroy(new Error('reset'))
    else if (end === 'time out') clock.skip(30_000)
    else client.session.destroy()
    if (!client.session.destroyed) await client.settle()
    await expect.poll((await stall(address, 4, headers)).refused).toEqual([false, false, false, true])
  })
})

test('a pipeline goes on after a refused line', async () => {
  const { address } = await listeningNode({ context })
  const { stream, ended, replies } = (await stall(address, 4, LINES)).requests[3]!
  stream.end(`}\n${forwardText(8, 'b', 1)}\n`)
  await ended
  expect(replies()).toMatchObject([
    { seq: 7, refused: 'BUSY' },
    { seq: 8, ...committed('b', 1) },
  ])
})

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('the connection that holds the most makes room for a healthy peer', async () => {
    const { address } = await listeningNode({ context: { maxInFlightBytes: 205_000 } })
    const { refused } = await stall(address, 20)
    const body = 'y'.repeat(90_000)
    expect(await openNode({ pipelineDepth }).send(address, 'b', { body })).toEqual(committed('b', body))
    await expect.poll(() => refused().at(-1)).toBe(true)
    expect(refused()[0]).toBe(false)
  })

  test('a sender gets the refusal as its reply, and a lone forward of any size is read', async () => {
    const { address, received } = await listeningNode({ context })
    const { send } = openNode({ pipelineDepth })
    const { client } = await stall(address, 1)
    const body = 'y'.repeat(MIB)
    expect([await send(address, 'b', { body }), received]).toMatchObject([{ refused: 'BUSY' }, []])
    client.session.destroy()
    await expect.poll(async () => (await send(address, 'c', { body })).result?.status).toBe('committed')
  })

  test('in an overload each forward either runs or is refused', async () => {
    const { address, received } = await listeningNode({ context: { maxInFlightBytes: MIB } }, ({ command }) =>
      committed(command.requestId),
    )
    const senders = ids(4).map(() => openNode({ pipelineDepth }))
    const body = 'y'.repeat(MIB / 2)
    const replies = await Promise.all(ids(40).map((id, index) => senders[index % 4]!.send(address, id, { body })))
    expect(new Set(replies.map(({ result, refused }) => result?.status ?? refused))).toEqual(
      new Set(['committed', 'BUSY']),
    )
    expect(received).toHaveLength(replies.filter(({ result }) => result).length)
  })
})

import { setImmediate as nextTurn } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { fakePeer } from '../testing/fake-peer.ts'
import { committed, FORMS, ids, listeningNode, openNode, outcome } from '../testing/nodes.ts'

describe.each(FORMS)('$form', ({ pipelineDepth }) => {
  test('thousands of forwards that run out of time cost no other forward its outcome', async () => {
    const { promise: released, resolve: release } = Promise.withResolvers<void>()
    const owner = await listeningNode({}, ({ command: { requestId } }) => {
      if (requestId.startsWith('lost')) return new Promise(() => {})
      return requestId === 'slow' ? released.then(() => committed('slow')) : committed(requestId)
    })
    const { clock, send } = openNode({ pipelineDepth, answerGraceMs: 0 })
    const patient = { timeoutMs: 1e9 }
    const slow = send(owner.address, 'slow', patient)
    for (const round of ids(40)) {
      const lost = ids(60, `lost-${round}-`).map((id) => outcome(send(owner.address, id)))
      await send(owner.address, 'behind', patient)
      const others = ids(100).map((id) => outcome(send(owner.address, id, patient)))
      clock.skip(60_000)
      expect(new Set(await Promise.all(lost))).toEqual(new Set(['unknown']))
      expect(new Set(await Promise.all(others))).toEqual(new Set(['answered']))
    }
    release()
    expect(await slow).toEqual(committed('slow'))
  })
})

test('over a thousand pipelines that have to be reset cost no other forward its outcome', async () => {
  const peer = await fakePeer({ neverEnds: true, onForward() {} })
  const { clock, send } = openNode({ answerGraceMs: 0 })
  const slow = send(peer.address, 'slow', { timeoutMs: 1e9 })
  for (const id of ids(1300)) {
    let end: string | undefined
    void outcome(send(peer.address, id)).then((result) => (end = result))
    while (end === undefined && peer.arrivals.at(-1)?.forward.command.requestId !== id) await nextTurn()
    clock.skip(60_000)
    await nextTurn()
    expect(end).toBe('unknown')
  }
  peer.arrivals[0]!.answer()
  expect(await slow).toEqual(committed('slow'))
})

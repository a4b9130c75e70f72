import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { newPath, openStore } from './testing/files.ts'
import { SUBSCRIPTION } from './testing/requests.ts'

test('a claim needs the write lock only if it changes something', async () => {
  const path = newPath()
  const { checkpoints } = (await openStore(path, { busyTimeoutMs: 0 })).log
  const claim = (node: string, partitions: number[], gone: string[] = []) => {
    const wanted = partitions.map((partition) => ({ kind: 0, partition }))
    return checkpoints.claim(SUBSCRIPTION, { node, wanted, gone, stamp: 1 })
  }
  await checkpoints.register(SUBSCRIPTION, { partitions: 3, from: 'start' })
  await claim('a', [0, 1])
  const writer = new DatabaseSync(path)
  onTestFinished(() => writer.close())
  writer.exec('BEGIN IMMEDIATE')
  await claim('a', [0, 1])
  await claim('b', [0], ['c'])
  for (const changing of [() => claim('a', [0]), () => claim('b', [2]), () => claim('b', [0], ['a'])])
    await expect(changing()).rejects.toMatchObject({ unchanged: true, message: expect.stringContaining('locked') })
})

import { execFileSync } from 'node:child_process'
import type { CompleteEventLog } from '@wow/kernel'
import { expect, test } from 'vitest'
import { newPath, openStore, query } from './testing/files.ts'
import { append, moveTo, stream, SUBSCRIPTION, wholePartition } from './testing/requests.ts'

const TOMBSTONE = { ...append('', 0).rows[0]!, token: 2 ** 52, kind: 'erased', requestId: 'erasure', events: null }
const CHECKPOINT = 'PRAGMA wal_checkpoint(TRUNCATE)'
const PLACES = ['answer', 'error', 'events', 'fingerprint', 'meta', 'snapshot', 'trace']

/** Each round adds a row, and replaces the snapshot and the error with shorter ones. */
async function writeSecrets(log: CompleteEventLog, ids: string[], { rounds = 5, bytes = 20 }) {
  await log.checkpoints.register(SUBSCRIPTION, { partitions: 1, from: 'start' })
  for (let position = 1; position <= rounds; position++) {
    for (const id of ids) {
      const secret = (place: string) => `<${id}:${place}>`.repeat(Math.ceil(bytes / 10 / position))
      const payload = Object.fromEntries(PLACES.map((place) => [place, secret(place)]))
      await log.append([{ ...append(id, position), rows: [{ ...append(id, position).rows[0]!, ...payload }] }])
      await log.snapshots.save(stream(id), { tag: 'tag', position, version: position, state: secret('snapshot') })
      const setAside = [
        { kind: 0, partition: 0, id, position, index: 0, attempts: 1, parked: true, error: secret('error') },
      ]
      await log.checkpoints.commit(SUBSCRIPTION, { ...(await moveTo(log, 0)), setAside })
    }
  }
}

/** Reads in another process, because closing the file in this one would drop the store's locks. */
function bytesOf(file: string) {
  return execFileSync('cat', [file], { maxBuffer: 2 ** 26 })
}

function secretsIn(file: string, id: string) {
  const bytes = bytesOf(file)
  return PLACES.filter((place) => bytes.includes(`<${id}:${place}>`))
}

test.for([20, 20_000])('erased values of %i bytes leave the file at a checkpoint of the WAL', async (bytes) => {
  const path = newPath()
  const { log } = await openStore(path)
  await writeSecrets(log, ['alice', 'bob'], { bytes })
  query(path, CHECKPOINT)
  await log.erasure.erase(stream('alice'), TOMBSTONE, 2)
  await log.erasure.blank(stream('alice'), { first: 1, last: 3 }, TOMBSTONE.token)
  expect(secretsIn(path, 'alice')).toEqual(PLACES)
  query(path, CHECKPOINT)
  expect([secretsIn(path, 'alice'), secretsIn(`${path}-wal`, 'alice')]).toEqual([[], []])
  expect(secretsIn(path, 'bob')).toEqual(PLACES)
  expect(bytesOf(path).includes('alice')).toBe(true)
})

test('the WAL holds erased values until it is truncated', async () => {
  const path = newPath()
  const { log } = await openStore(path)
  await writeSecrets(log, ['alice'], {})
  await log.erasure.erase(stream('alice'), TOMBSTONE, 99)
  query(path, 'PRAGMA wal_checkpoint(RESTART)')
  expect(secretsIn(`${path}-wal`, 'alice')).toEqual(PLACES)
  query(path, CHECKPOINT)
  expect(secretsIn(`${path}-wal`, 'alice')).toEqual([])
})

test('a VACUUM removes the copies that an erasure cannot reach, and the store goes on', async () => {
  const path = newPath()
  const { log } = await openStore(path)
  await writeSecrets(log, ['alice', 'bob'], { bytes: 50_000, rounds: 2 })
  query(path, 'PRAGMA secure_delete = OFF', 'DELETE FROM wow_log_snapshots')
  await log.erasure.erase(stream('alice'), TOMBSTONE, 99)
  query(path, CHECKPOINT)
  expect(secretsIn(path, 'alice')).toEqual(['snapshot'])
  query(path, 'VACUUM', CHECKPOINT)
  expect([secretsIn(path, 'alice'), secretsIn(`${path}-wal`, 'alice')]).toEqual([[], []])
  await log.append([append('bob', 3)])
  expect((await wholePartition(log)).map(({ offset }) => offset)).toEqual([1, 2, 3, 4, 5, 6])
})

test('another connection stores no snapshot after an erasure, whatever it saw before', async () => {
  const path = newPath()
  const [one, other] = [await openStore(path), await openStore(path)]
  await writeSecrets(other.log, ['alice'], { rounds: 1 })
  await one.log.erasure.erase(stream('alice'), TOMBSTONE, 99)
  await other.log.snapshots.save(stream('alice'), { tag: 'tag', position: 1, version: 1, state: '{}' })
  expect(query(path, 'SELECT state FROM wow_log_snapshots')).toEqual([])
})

test('a tombstone whose request id is taken changes nothing', async () => {
  const { log } = await openStore(newPath())
  await log.append([append('alice', 1)])
  await expect(log.erasure.erase(stream('alice'), { ...TOMBSTONE, requestId: 'a-1' }, 99)).rejects.toMatchObject({
    unchanged: true,
    message: expect.stringContaining('request id "a-1" is taken'),
  })
  expect(await wholePartition(log)).toMatchObject([{ events: '[]' }])
})

test('an id whose only append conflicted is not listed', async () => {
  const { log } = await openStore(newPath())
  const row = append('alice', 1).rows[0]!
  const repeating = { stream: stream('alice'), previousToken: 0, rows: [row, { ...row, position: 2 }] }
  expect(await log.append([repeating, append('bob', 1)])).toEqual(['conflict', 1])
  expect(await log.history.listIds(stream(''), { afterId: '', maxRows: 1 })).toEqual(['bob'])
})

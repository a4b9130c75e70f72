import { statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { WAL_LIMIT_BYTES } from './file/connection.ts'
import { startChild } from './testing/child.ts'
import { newPath, openStore, query } from './testing/files.ts'
import { renewal, ROOMY, SERVICE, stream, wholePartition } from './testing/requests.ts'

test('processes that start at once on a new file all open it, and every race has one winner', async () => {
  const path = newPath()
  const names = ['a', 'b', 'c', 'd', 'e']
  const children = await Promise.all(names.map((name) => startChild('race', path, name)))
  for (const child of children) child.tell()
  const reports = await Promise.all(children.map((child) => child.next<{ held: number; won: number[] }>()))
  expect(await Promise.all(children.map((child) => child.exitCode()))).toEqual([0, 0, 0, 0, 0])

  expect(reports.map(({ held }) => held).sort()).toEqual([0, 0, 0, 0, 64])
  const claimed = reports.flatMap(({ won }, index) => won.map((offset) => ({ offset, writer: names[index] })))
  claimed.sort((a, b) => a.offset - b.offset)
  expect(claimed).toHaveLength(50)
  const { log } = await openStore(path)
  const stored = await wholePartition(log)
  expect(stored.map(({ offset, requestId }) => ({ offset, writer: requestId.split('-')[0] }))).toEqual(claimed)
})

test('three processes at full speed starve neither each other nor a renewal, and the WAL stays bounded', async () => {
  const path = newPath()
  const { leases } = await openStore(path)
  const children = await Promise.all(['a', 'b', 'c'].map((name) => startChild('flood', path, name)))
  for (const child of children) child.tell()
  // A write that starves fails, and ends its process. Together these batches fill the WAL about three times.
  const flooding = children.map(async (child) => {
    while ((await child.next<number>()) < 100);
  })
  const renewing = async () => {
    for (let count = 0; count < 20; count++) await leases.renew(renewal('quiet'))
  }
  await Promise.all([...flooding, renewing()])
  expect(statSync(`${path}-wal`).size).toBeLessThan(2 * WAL_LIMIT_BYTES)
  expect((await leases.routes(SERVICE)).members).toHaveLength(4)
})

test('after SIGKILL every acknowledged batch is there, and no batch is there in part', async () => {
  const path = newPath()
  const child = await startChild('flood', path, 'killed')
  child.tell()
  let acknowledged = 0
  while (acknowledged < 20) acknowledged = await child.next<number>()
  await child.kill()

  const { log } = await openStore(path)
  const requests = Array.from({ length: 64 }, (_, index) => ({ stream: stream(`killed-${index}`), afterPosition: 0 }))
  const lengths = (await log.load(requests, ROOMY)).map(({ rows }) => rows.length)
  expect(new Set(lengths).size).toBe(1)
  expect(lengths[0]).toBeGreaterThanOrEqual(acknowledged)
  const offsets = (await wholePartition(log)).map(({ offset }) => offset)
  expect(offsets).toEqual(Array.from({ length: 64 * lengths[0]! }, (_, index) => index + 1))
  expect(query(path, 'PRAGMA integrity_check')).toEqual(['ok'])
})

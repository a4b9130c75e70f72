import { expect, onTestFinished, test, vi } from 'vitest'
import { MAX_WAITING_WRITES } from './file/write-queue.ts'
import { sqliteStore } from './index.ts'
import { startChild } from './testing/child.ts'
import { newPath, openStore, query } from './testing/files.ts'
import { acquisition, append, renewal, ROOMY, SERVICE, stream, wholePartition } from './testing/requests.ts'

/** Returns the function that gives the lock back. */
async function lockFromAnotherProcess(path: string) {
  const child = await startChild('lock', path)
  child.tell()
  await child.next()
  return child.tell
}

test('while another process holds the lock, timers fire and reads answer, and then the writes go in order', async () => {
  const path = newPath()
  const { leases, log } = await openStore(path, { busyTimeoutMs: 25_000 })
  await log.append([append('a', 1)])
  const unlock = await lockFromAnotherProcess(path)
  const done: string[] = []
  const writes = [
    log.append([append('a', 2)]).then(() => done.push('append 2')),
    log.append([append('a', 3)]).then(() => done.push('append 3')),
    leases.acquire(acquisition('a', [0])).then(() => done.push('acquire')),
    leases.renew(renewal('a')).then(() => done.push('renew')),
  ]
  let ticks = 0
  const ticker = setInterval(() => ticks++, 1)
  onTestFinished(() => clearInterval(ticker))
  await expect.poll(() => ticks).toBeGreaterThan(20)
  expect(await wholePartition(log)).toHaveLength(1)
  expect(await leases.routes(SERVICE)).toEqual({ members: [], leases: [] })
  expect(done).toEqual([])
  unlock()
  await Promise.all(writes)
  expect(done).toEqual(['acquire', 'renew', 'append 2', 'append 3'])
})

test('past busyTimeoutMs a write fails as unchanged, and never happens later', async () => {
  const path = newPath()
  const { leases, log } = await openStore(path, { busyTimeoutMs: 30 })
  const unlock = await lockFromAnotherProcess(path)
  const reason = { unchanged: true, message: expect.stringMatching(/store\.db: .* locked for 30 ms/) }
  const results = await Promise.allSettled([log.append([append('lost', 1)]), leases.renew(renewal('lost'))])
  expect(results).toMatchObject([{ reason }, { reason }])
  unlock()
  await vi.waitFor(() => log.append([append('kept', 1)]), 15_000)
  expect(await wholePartition(log)).toMatchObject([{ id: 'kept', offset: 1 }])
  expect((await leases.routes(SERVICE)).members).toEqual([])
})

test('the switch to WAL waits for a lock too', async () => {
  const path = newPath()
  query(path, 'CREATE TABLE notes (text)')
  const unlock = await lockFromAnotherProcess(path)
  await expect(sqliteStore(path, { busyTimeoutMs: 10 }).log.open()).rejects.toThrow('locked for 10 ms')
  const opening = openStore(path, { busyTimeoutMs: 25_000 })
  unlock()
  await opening
  expect(query(path, 'PRAGMA journal_mode')).toEqual(['wal'])
})

test('a full queue of appends refuses the next at once, and still takes lease calls', async () => {
  const { leases, log } = await openStore(newPath())
  const waiting = Array.from({ length: MAX_WAITING_WRITES }, () => log.append([]))
  await expect(log.append([])).rejects.toMatchObject({ unchanged: true, message: expect.stringContaining('waiting') })
  expect(await leases.fixPartitions(SERVICE, 8)).toBe(8)
  await Promise.all(waiting)
})

test('an error before the commit is unchanged, and leaves no trace of a new aggregate', async () => {
  const { log } = await openStore(newPath())
  const failing = log.append([append('first', 1), { ...append('broken', 1.5), previousToken: 0 }])
  await expect(failing).rejects.toMatchObject({ name: 'StoreError', unchanged: true })
  // This one gets the integer key that the first had for a moment.
  await log.append([append('second', 1)])
  expect(await log.load([{ stream: stream('first'), afterPosition: 0 }], ROOMY)).toEqual([
    { rows: [], more: false, previousToken: 0 },
  ])
  expect(await wholePartition(log)).toMatchObject([{ id: 'second', offset: 1 }])
})

test('a failed commit is not reported as unchanged, and the store goes on', async () => {
  const path = newPath()
  const { log } = await openStore(path)
  // A deferred foreign key is checked by COMMIT itself.
  query(
    path,
    'CREATE TABLE trap (id INTEGER PRIMARY KEY, parent REFERENCES trap DEFERRABLE INITIALLY DEFERRED)',
    "CREATE TRIGGER spring AFTER INSERT ON wow_log WHEN new.writer = 'bad' BEGIN INSERT INTO trap VALUES (1, 2); END",
  )
  const failing = log.append([append('a', 1, { writer: 'bad' })])
  await expect(failing).rejects.toMatchObject({ name: 'StoreError', unchanged: false })
  expect(await log.append([append('a', 1)])).toEqual([1])
})

test("a shifted Date.now moves nobody's lease", async () => {
  const { leases } = await openStore(newPath())
  await leases.acquire(acquisition('a', [0]))
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 86_400_000)
  onTestFinished(() => now.mockRestore())
  expect(await leases.acquire(acquisition('b', [0]))).toEqual([])
  expect((await leases.routes(SERVICE)).leases).toMatchObject([{ node: 'a' }])
})

test('renewals remove the rows of expired members, of any service', async () => {
  const path = newPath()
  const { leases } = await openStore(path)
  await leases.renew({ ...renewal('crashed', [], 1), service: 'retired' })
  const nodesAfterRenewal = async () => {
    await leases.renew(renewal('live'))
    return query(path, 'SELECT node FROM wow_lease_members')
  }
  await expect.poll(nodesAfterRenewal).toEqual(['live'])
})

test('a payload can be blanked in place while its keys stay taken', async () => {
  const path = newPath()
  const { log } = await openStore(path)
  await log.append([append('a', 1)])
  query(
    path,
    'UPDATE wow_log SET events = NULL, answer = NULL, meta = NULL, trace = NULL, fingerprint = NULL',
    'VACUUM',
  )
  expect(await wholePartition(log)).toMatchObject([{ requestId: 'a-1', events: null }])
  expect(await log.append([append('a', 1)])).toEqual(['conflict'])
})

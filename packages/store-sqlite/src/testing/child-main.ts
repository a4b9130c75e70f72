// Another process on the same file. It runs the package as built, and never outlives its parent or half a minute.
import { once } from 'node:events'
import { DatabaseSync } from 'node:sqlite'
import { sqliteStore } from '@wow/store-sqlite'
import { acquisition, append, renewal, ROOMY, stream } from './requests.ts'

const [job, path, name] = process.argv.slice(2) as [Job, string, string]
const { leases, log } = sqliteStore(path)
const report = (message: unknown) => process.send!(message)
const told = () => once(process, 'message')

const jobs = {
  /** Holds the write lock until it is told again. */
  async lock() {
    const database = new DatabaseSync(path)
    database.exec('BEGIN IMMEDIATE')
    report('locked')
    await told()
    database.close()
  },

  /** Reports whether the write lock was free, and if so closes the file. */
  async tryLock() {
    try {
      const database = new DatabaseSync(path)
      database.exec('BEGIN IMMEDIATE; ROLLBACK')
      database.close()
      report('free')
    } catch (error) {
      report((error as Error).message)
    }
  },

  /** Appends one row each time it is told to, and never closes the file. */
  async append() {
    await log.open()
    for (let position = 1; ; position++) {
      report(await log.append([append(name, position)]))
      await told()
    }
  },

  /** Opens and closes the file with better-sqlite3 after the first of 100 appends. Reports the acknowledged ids. */
  async appendAroundSecondCopy() {
    const { default: BetterSqlite } = await import('better-sqlite3')
    await log.open()
    const acknowledged: string[] = []
    for (let index = 0; index < 100; index++) {
      const [result] = await Promise.allSettled([log.append([append(`row-${index}`, 1)])])
      if (result.status === 'fulfilled') acknowledged.push(`row-${index}`)
      if (index === 0) new BetterSqlite(path).exec('SELECT * FROM sqlite_schema').close()
    }
    report(acknowledged)
    await told()
  },

  /** Races the others for 64 partitions and for the first 50 positions of one aggregate. */
  async race() {
    await Promise.all([leases.open(), log.open()])
    const held = await leases.acquire(acquisition(name, [...Array(64).keys()]))
    const won: number[] = []
    for (let head = 0; head < 50;) {
      const [outcome] = await log.append([append('shared', head + 1, { writer: name })])
      if (outcome !== 'conflict') won.push(head + 1)
      head += (await log.load([{ stream: stream('shared'), afterPosition: head }], ROOMY))[0]!.rows.length
    }
    await Promise.all([leases.close(), log.close()])
    report({ held: held.length, won })
  },

  /** Appends to 64 aggregates back to back, renews meanwhile, and reports each batch. Any failure ends the process. */
  async flood() {
    await Promise.all([leases.open(), log.open()])
    setInterval(() => void leases.renew(renewal(name)), 20)
    const events = `["${'e'.repeat(4000)}"]`
    for (let position = 1; position <= 2000; position++) {
      await log.append(Array.from({ length: 64 }, (_, index) => append(`${name}-${index}`, position, { events })))
      report(position)
    }
  },
}

export type Job = keyof typeof jobs

setTimeout(() => process.exit(2), 30_000).unref()
process.on('disconnect', () => process.exit(3))
report('loaded')
await told()
await jobs[job]()
// The process now ends by itself, unless the store has left something running.
process.channel?.unref()

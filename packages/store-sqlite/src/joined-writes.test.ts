import { DatabaseSync, type StatementSync } from 'node:sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { newPath, openStore, query } from './testing/files.ts'
import { append, moveTo, SUBSCRIPTION } from './testing/requests.ts'

type Write = (database: DatabaseSync) => unknown

const INSERT = 'INSERT INTO totals (id) VALUES (1)'
const NOTHING = { ids: [], offset: 0 }
const SAVED = { ids: [1], offset: 1 }

async function readModel() {
  const path = newPath()
  query(path, 'CREATE TABLE totals (id INTEGER PRIMARY KEY, parent REFERENCES totals DEFERRABLE INITIALLY DEFERRED)')
  const { log } = await openStore(path)
  await log.append([append('b', 1), append('c', 1)])
  await log.checkpoints.register(SUBSCRIPTION, { partitions: 1, from: 'start' })
  const checkpoint = async () => (await log.checkpoints.read(SUBSCRIPTION, { partitions: [0] })).checkpoints[0]!
  const commit = async (run: Write, timeoutMs = 20_000) => {
    const change = await moveTo(log, (await checkpoint()).offset + 1)
    return log.checkpoints.commit(SUBSCRIPTION, change, { run, timeoutMs })
  }
  const rewind = (run: Write) =>
    log.checkpoints.rewind(SUBSCRIPTION, { partitions: 1, stamp: 1 }, { run, timeoutMs: 20_000 })
  const saved = async () => ({ ids: query(path, 'SELECT id FROM totals'), offset: (await checkpoint()).offset })
  return { path, log, commit, rewind, saved }
}

function failure(message: string) {
  return { error: { message: expect.stringContaining(message) } }
}

function swallowConflict(database: DatabaseSync) {
  expect(() => database.exec('INSERT OR ROLLBACK INTO totals (id) VALUES (1)')).toThrow('UNIQUE')
}

test('writes commit with their checkpoint, and a statement serves later transactions too', async () => {
  const { commit, rewind, saved } = await readModel()
  let insert: StatementSync | undefined
  for (const id of [1, 2]) {
    const outcome = await commit((database) => {
      expect(database).toBeInstanceOf(DatabaseSync)
      insert ??= database.prepare('INSERT INTO totals (id) VALUES (?)')
      insert.run(id)
    })
    expect(outcome).toBe('committed')
  }
  expect(await saved()).toEqual({ ids: [1, 2], offset: 2 })
  expect(await rewind((database) => database.exec('DROP TABLE totals; CREATE TABLE totals (id)'))).toBe('committed')
  expect(await saved()).toEqual(NOTHING)
})

test.for<[string, Write, string]>([
  ['runs bad SQL', (database) => database.exec('DELETE FROM absent'), 'no such table'],
  ['commits', (database) => database.exec('COMMIT'), 'must not COMMIT'],
  ['commits among other statements', (database) => database.exec('SELECT 1; COMMIT; BEGIN'), 'must not COMMIT'],
  ['commits once more than it began', (database) => database.exec('BEGIN; COMMIT; END'), 'must not COMMIT'],
  ['commits by a statement', (database) => database.prepare('/* done */ commit').run(), 'must not COMMIT'],
  ['leaves its own transaction open', (database) => database.exec('BEGIN'), 'without COMMIT or ROLLBACK'],
  [
    'fails after its own commit',
    (database) => database.exec('BEGIN; INSERT INTO totals (id) VALUES (2); COMMIT; DELETE FROM absent'),
    'no such table',
  ],
  ['rolls back and writes in one call', (database) => database.exec(`ROLLBACK; ${INSERT}`), 'rolled back inside'],
  ['rolls back', (database) => database.exec('ROLLBACK'), 'rolled back inside'],
  ['rolls back and begins anew', (database) => database.exec(`ROLLBACK; BEGIN; ${INSERT}`), 'rolled back inside'],
  ['swallows an error that rolled back', swallowConflict, 'rolled back inside'],
  [
    'writes on after such an error',
    (database) => [swallowConflict(database), database.exec(INSERT)],
    'rolled back inside',
  ],
  ['breaks a deferred constraint', (database) => database.exec('INSERT INTO totals VALUES (2, 9)'), 'FOREIGN KEY'],
  ['closes the database', (database) => database.close(), 'must not close'],
  ['returns a promise', () => Promise.reject(new Error('unheard')), 'must be synchronous'],
])('a callback that %s saves nothing, and the store goes on', async ([, mistake, message]) => {
  const { commit, rewind, saved } = await readModel()
  const run: Write = (database) => {
    database.exec(INSERT)
    return mistake(database)
  }
  expect([await commit(run), await rewind(run)]).toMatchObject([failure(message), failure(message)])
  expect(await saved()).toEqual(NOTHING)
  expect(await commit((database) => database.exec(INSERT))).toBe('committed')
  expect(await saved()).toEqual(SAVED)
})

test.for([
  `SAVEPOINT s; INSERT INTO totals (id) VALUES (2); ROLLBACK TO s; RELEASE s; ${INSERT}`,
  `PRAGMA defer_foreign_keys = ON; ${INSERT}`,
  'INSERT INTO totals VALUES (1, 9); UPDATE totals SET parent = 1',
])('a callback may use savepoints and deferred constraints (%#)', async (sql) => {
  const { commit, saved } = await readModel()
  expect(await commit((database) => database.exec(sql))).toBe('committed')
  expect(await saved()).toEqual(SAVED)
})

const add = (id: number) => `INSERT INTO totals (id) VALUES (${id})`

const OWN_TRANSACTIONS = [
  ['begin', add(1), 'commit'],
  ['BEGIN IMMEDIATE TRANSACTION;', add(2), 'ROLLBACK TRANSACTION', add(1)],
  ['BEGIN', add(1), 'BEGIN EXCLUSIVE', add(2), 'ROLLBACK', 'END'],
  [add(1), 'BEGIN', 'BEGIN', add(2), 'COMMIT', add(3), 'ROLLBACK'],
  ['BEGIN', add(1), 'SAVEPOINT s', add(2), 'ROLLBACK /* only */ TO s', 'COMMIT'],
  [add(1), '-- one\n/* two */ BEGIN', add(2), 'ROLLBACK /* to the start */'],
]

test.for(OWN_TRANSACTIONS.map((statements) => ({ statements })))(
  "a callback's own transactions are savepoints, however it runs them (%#)",
  async ({ statements }) => {
    const ways: Write[] = [
      (database) => database.exec(`${statements.join(';')}; -- done`),
      (database) => statements.forEach((sql) => database.exec(sql)),
      (database) => statements.map((sql) => database.prepare(sql)).forEach((statement) => statement.run()),
      (database) => statements.forEach((sql) => expect(database.prepare(sql).all()).toEqual([])),
    ]
    for (const run of ways) {
      const { commit, saved } = await readModel()
      expect([await commit(run), await saved()]).toEqual(['committed', SAVED])
    }
  },
)

test('the words of transactions keep their meaning in text and in triggers', async () => {
  const { path, commit } = await readModel()
  const outcome = await commit((database) =>
    database.exec(`
      CREATE TABLE notes (text);
      CREATE TRIGGER noting AFTER INSERT ON totals BEGIN INSERT INTO notes VALUES ('é😀; ROLLBACK; --'); END;
      ${INSERT}`),
  )
  expect([outcome, query(path, 'SELECT text FROM notes')]).toEqual(['committed', ['é😀; ROLLBACK; --']])
})

test('an async callback is refused before it is called', async () => {
  const { commit, saved } = await readModel()
  let calls = 0
  expect(await commit(async () => calls++)).toMatchObject(failure('must be synchronous'))
  expect([calls, await saved()]).toEqual([0, NOTHING])
})

test("a promise's continuation can write neither with the database nor with a statement", async () => {
  const { commit, saved } = await readModel()
  let late: Promise<unknown> | undefined
  await commit((database) => {
    const insert = database.prepare(INSERT)
    const writes = [() => database.exec(INSERT), () => insert.run()]
    return (late = Promise.allSettled(writes.map((write) => Promise.resolve().then(write))))
  })
  const refused = { reason: { message: expect.stringContaining('only until') } }
  expect(await late).toMatchObject([refused, refused])
  expect(await saved()).toEqual(NOTHING)
})

test("a busy error is the callback's own failure, and does not run it twice", async () => {
  const { path, commit } = await readModel()
  const other = new DatabaseSync(path)
  onTestFinished(() => other.close())
  let calls = 0
  const outcome = await commit(() => [calls++, other.exec(INSERT)])
  expect([outcome, calls]).toMatchObject([failure('database is locked'), 1])
})

test('a callback is stopped at its first call past its time', async () => {
  const { commit, saved } = await readModel()
  const outcome = await commit((database) => {
    for (let count = 0; count < 1e6; count++) database.exec('INSERT INTO totals DEFAULT VALUES')
    throw new Error('It was never stopped')
  }, 5)
  expect(outcome).toMatchObject(failure('still running after 5 ms'))
  expect(await saved()).toEqual(NOTHING)
})

test('a query that the callback left unfinished holds up no later write', async () => {
  const { path, log, commit } = await readModel()
  query(path, 'INSERT INTO totals (id) VALUES (1), (2)')
  let rows: Iterator<unknown> | undefined
  expect(await commit((database) => (rows = database.prepare('SELECT id FROM totals').iterate()).next())).toBe(
    'committed',
  )
  query(path, 'DELETE FROM totals')
  expect(await log.append([append('a', 1)])).toEqual([3])
  expect(rows!.next().done).toBe(true)
})

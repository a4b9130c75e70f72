// Sets the stage, runs the sale on it, checks it, and takes everything down whatever happens.
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { httpChannel } from '@wow/channel-http'
import { createClient } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { exitCodeAfter, watchForInterruption } from 'demo'
import { buyer } from './buyer.ts'
import { CREATE_MAILING_LIST, mailingList } from './mailing-list.ts'
import { Processes } from './processes/processes.ts'
import { firstShow } from './processes/revisions.ts'
import { aftermath } from './rehearsal/aftermath.ts'
import { findMismatches } from './rehearsal/check.ts'
import { MockProvider } from './rehearsal/provider.ts'
import { runSale } from './rehearsal/sale.ts'
import { SALE } from './rehearsal/terms.ts'

const TIME_LIMIT_MS = 180_000
const MISMATCHES_SHOWN = 10

const interrupted = watchForInterruption()
const run = new AbortController()
interrupted.addEventListener('abort', () => run.abort())
setTimeout(() => run.abort(new Error(`It did not end within ${TIME_LIMIT_MS / 1000} s`)), TIME_LIMIT_MS).unref()

const folder = mkdtempSync(join(tmpdir(), 'wow-tickets-'))
const processes = new Processes(run)

async function sellAndCheck(): Promise<void> {
  const file = join(folder, 'tickets.db')
  const db = new DatabaseSync(file)
  db.exec(CREATE_MAILING_LIST)
  db.close()
  const client = await createClient({
    service: 'tickets',
    aggregates: [firstShow, buyer],
    subscriptions: [mailingList],
    store: sqliteStore(file),
    channel: httpChannel(),
  })
  const provider = new MockProvider()
  const stage = { processes, provider, client, file, providerUrl: await provider.listen(), signal: run.signal }

  const { orders, webUrl } = await runSale(stage)
  const mismatches = findMismatches({ orders, ...(await aftermath(stage, webUrl)) }, SALE)
  if (mismatches.length > 0) {
    throw new Error([`Mismatches: ${mismatches.length}`, ...mismatches.slice(0, MISMATCHES_SHOWN)].join('\n  '))
  }
  console.log(`Checked: exactly ${SALE.seats} seats are sold, and nobody was charged twice or without a seat.`)
}

try {
  await Promise.race([once(run.signal, 'abort'), sellAndCheck()])
  run.signal.throwIfAborted()
} catch (error) {
  if (!interrupted.aborted) console.error(`The sale failed. ${(error as Error).message}`)
  process.exitCode = interrupted.aborted ? exitCodeAfter(interrupted) : 1
}
run.abort()
// The data is about to be deleted, so a graceful stop would save nothing.
await processes.killAll()
rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
process.exit()

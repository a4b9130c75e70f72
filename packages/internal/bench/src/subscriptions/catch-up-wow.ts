// A script, so that the memory that it weighs is that of one node and nothing else.
import { hash } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { httpChannel } from '@wow/channel-http'
import { partitionOf } from '@wow/cluster-core'
import { createNode, type Append, type LogRow, type Store } from '@wow/kernel'
import { defineAccount } from '../durable/account.ts'
import { check, repeat } from '../durable/work.ts'
import { openStore } from '../durable/wow.ts'
import { ACCOUNTS, checkTotals, depositAt, EVENTS, NOTE, type WeighedCatchUp } from './backlog.ts'
import { plainFollower, untilCaughtUp } from './follower.ts'
import { Totals } from './totals.ts'

const [SERVICE, PARTITIONS] = ['bench', 256]
const WEIGHINGS = 10
const FILLERS = 2
const account = defineAccount(0)

function rowAt(number: number): LogRow {
  const position = 1 + Math.floor(number / ACCOUNTS)
  const events = JSON.stringify([{ type: 'deposited', data: { amount: depositAt(number).amount, note: NOTE } }])
  return {
    position,
    token: position,
    version: position,
    kind: 'command',
    revision: account.revision,
    events,
    type: 'deposit',
    requestId: `request-${number}`,
    time: Date.now(),
    writer: 'filler',
    cause: null,
    timers: null,
    fingerprint: hash('sha256', events, 'base64url').slice(0, 22),
    meta: null,
    trace: null,
    answer: '{"status":"committed"}',
  }
}

/** Straight into the log, one row for each account at a time, so that the partitions are mixed as traffic leaves them. */
async function fill({ log }: Store): Promise<void> {
  const appends = Array.from({ length: ACCOUNTS }, (_, first) => {
    const target = { context: account.context, aggregate: account.name, id: depositAt(first).id }
    return { first, stream: { ...target, service: SERVICE, partition: partitionOf(target, PARTITIONS) } }
  })
  await log.open()
  await repeat(FILLERS, FILLERS, async (filler) => {
    const own = appends.filter(({ stream }) => stream.partition % FILLERS === filler)
    for (let done = 0; done < EVENTS; done += ACCOUNTS) {
      const batch = own.map(({ first, stream }): Append => {
        const row = rowAt(done + first)
        return { stream, previousToken: row.token - 1, rows: [row] }
      })
      check(!(await log.append(batch)).includes('conflict'), 'a conflict')
    }
  })
  await log.close()
}

/** The time includes the node's start, and the weighing. */
async function catchUp(store: Store, name: string): Promise<WeighedCatchUp> {
  const totals = new Totals()
  const follower = plainFollower(account, { name, ordered: name === 'ordered' }, totals)
  const memory = []
  const start = performance.now()
  const node = await createNode({
    service: SERVICE,
    partitions: PARTITIONS,
    aggregates: [account],
    subscriptions: [follower.subscription],
    store,
    channel: httpChannel(),
  })
  while (memory.length < WEIGHINGS) {
    while (totals.events < ((memory.length + 1) * EVENTS) / WEIGHINGS) await sleep(10)
    gc!()
    memory.push(process.memoryUsage())
  }
  await untilCaughtUp(node, follower)
  const elapsedMs = performance.now() - start
  await node.stop()
  checkTotals(totals, EVENTS)
  return { events: totals.events, elapsedMs, memory }
}

const [task, url] = process.argv.slice(2)
const { store, end } = await openStore(url!)
if (task === 'fill') await fill(store)
else console.log(JSON.stringify(await catchUp(store, task!)))
await end()

// The service whose data the stored files hold. They outlive this code, so add to it and change nothing.
import { httpChannel } from '@wow/channel-http'
import { accept, createNode, defineAggregate, defineSubscription, reject, type Store } from '@wow/kernel'
import { z } from 'zod'

export const calls = { evolve: 0 }

/** A snapshot is tied to the source of some functions, which differs between Node.js and the test runner. */
function pinSource(...functions: object[]): void {
  for (const each of functions) Object.assign(each, { toString: () => 'pinned' })
}

const euros = z.object({ euros: z.number() })
const cents = z.object({ cents: z.int() })
const toCents = (old: z.output<typeof euros>) => ({ cents: 100 * old.euros })

export const firstAccount = defineAggregate({
  context: 'bank',
  name: 'account',
  initialState: () => 0,
  commands: { deposit: euros },
  events: { deposited: euros },
  evolve: (sum, { data }) => sum + data.euros,
  decide: { deposit: (_sum, data) => [{ type: 'deposited', data }] },
})

export const account = defineAggregate({
  context: 'bank',
  name: 'account',
  revision: 2,
  upcasters: [
    {
      from: 1,
      events: { deposited: { to: 'credited', convert: toCents } },
      commands: { deposit: { to: 'credit', schema: euros, convert: toCents } },
    },
  ],
  initialState: () => 0,
  commands: { credit: cents, debit: cents, audit: z.undefined() },
  events: { credited: cents, debited: cents },
  evolve: (sum, { type, data }) => sum + (type === 'credited' ? data.cents : -data.cents),
  decide: {
    credit: (sum, data) => accept([{ type: 'credited', data }], sum + data.cents),
    debit: (sum, data) =>
      data.cents > sum
        ? reject('too-poor', { message: 'Not enough', details: { has: sum } })
        : [
            { type: 'debited', data },
            { type: 'debited', data: { cents: 1 } },
          ],
    audit: (_sum, _body, { now }) => accept([], { now }),
  },
})

export const meter = defineAggregate({
  context: 'bank',
  name: 'meter',
  snapshotVersion: 1,
  initialState: () => ({ ticks: 0 }),
  commands: { tick: z.undefined() },
  events: { ticked: z.undefined() },
  evolve: ({ ticks }) => {
    calls.evolve++
    return { ticks: ticks + 1 }
  },
  decide: { tick: () => [{ type: 'ticked' }] },
})
pinSource(meter.evolve, meter.initialState)

export const note = defineAggregate({
  context: 'desk',
  name: 'note',
  initialState: () => [] as string[],
  commands: { write: z.string() },
  events: { written: z.string() },
  evolve: (texts, { data }) => [...texts, data],
  decide: { write: (_texts, data) => [{ type: 'written', data }] },
})

/** Pays a cent for each note. */
const royalties = defineSubscription({
  name: 'royalties',
  aggregate: note,
  from: 'start',
  handle: async (events, { ref }) => {
    for (const cause of events) await ref(account, 'author').send('credit', { cents: 1 }, { cause })
  },
  reset: () => {},
})

/** `indexed` has what the subscription `index` has handled since this start. */
export async function openShop(store: Store, { failOn }: { failOn?: string } = {}) {
  const indexed: [id: string, text: string][] = []
  const index = defineSubscription({
    name: 'index',
    aggregate: note,
    from: 'start',
    maxAttempts: 2,
    retryDelayMs: 1,
    handle: (events) => {
      if (events.some(({ id }) => id === failOn)) throw new Error('The index is full')
      for (const { id, data } of events) indexed.push([id, data])
    },
  })
  const aggregates = [account, meter, note]
  const node = await createNode({ ...nodeOptions(store), aggregates, subscriptions: [index, royalties] })
  return { node, indexed }
}

export function nodeOptions(store: Store) {
  const logger = { info() {}, warn() {}, error() {} }
  return { service: 'shop', partitions: 8, timeoutMs: 20_000, store, channel: httpChannel(), logger }
}

export const TICKS = 520
export const ODD_ID = `'; DROP TABLE wow_log; -- "\\ é\u{1F600}\n`
export const ODD_TEXTS = ['', '\0', '\ud800', '\u2028\r\n\t', `'"\\u0000 $$ %`, 'e\u0301 \u{1F600} 漢 עברית']

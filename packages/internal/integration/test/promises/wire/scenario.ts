// What was done to make the recordings. They outlive this code, so add to it and change nothing.
import type { WowNode } from '@wow/kernel'
import type { Form } from './link.ts'
import { account, MAX_BODY_BYTES, tags } from './nodes.ts'

export interface Exchange {
  readonly forward: string
  readonly reply: string
  /** The bodies of the signals that the receiver sent because of it. */
  readonly signals: string[]
}

export interface Recording {
  /** What the receiver published in its member's row. */
  readonly metadata: Readonly<Record<string, unknown>>
  readonly exchanges: Record<string, Exchange>
}

export type Recordings = Record<Form, Recording>

interface Call {
  readonly make: (node: WowNode) => Promise<unknown>
  readonly gives: object
}

const ada = (node: WowNode) => node.ref(account, 'ada')
const ODD = '\0\n\u2028"\\ \ud800 é\u{1F600}'

/** In this order. Each makes one forward. */
export const CALLS: Record<string, Call> = {
  commit: {
    make: (node) => ada(node).send('deposit', 5, { requestId: 'r1' }),
    gives: { status: 'committed', code: 'OK', requestId: 'r1', value: 5, version: 1, duplicate: false },
  },
  repeat: {
    make: (node) => ada(node).send('deposit', 5, { requestId: 'r1' }),
    gives: { status: 'committed', value: 5, version: 1, duplicate: true },
  },
  meta: {
    make: (node) => ada(node).send('echo', ODD, { requestId: 'r2', meta: { by: ODD } }),
    gives: { status: 'committed', value: { text: ODD, meta: { by: ODD } } },
  },
  expectedVersion: {
    make: (node) => ada(node).send('deposit', 1, { requestId: 'r3', expectedVersion: 0 }),
    gives: { status: 'rejected', code: 'VERSION_MISMATCH' },
  },
  rejection: {
    make: (node) => ada(node).send('close', undefined, { requestId: 'r4' }),
    gives: { status: 'rejected', code: 'not-empty', message: 'It holds money', details: { sum: 5 } },
  },
  postponement: {
    make: (node) => ada(node).send('wait', undefined, { requestId: 'r5' }),
    gives: { status: 'not-executed', code: 'RETRY_LATER' },
  },
  failure: {
    make: (node) => ada(node).send('crash', undefined, { requestId: 'r6' }),
    gives: { status: 'failed', code: 'FAILED' },
  },
  trace: {
    make: (node) => ada(node).send('deposit', 2, { requestId: 'traced' }),
    gives: { status: 'committed', value: 7 },
  },
  // The sender's store has no checkpoint that could settle this, so only the signal can.
  wait: {
    make: (node) => ada(node).send('deposit', 3, { requestId: 'r7', waitFor: ['ledger'] }),
    gives: { status: 'committed', value: 10, handled: true },
  },
  read: { make: (node) => ada(node).read(), gives: { state: 10, version: 3 } },
  pastRead: { make: (node) => ada(node).read({ version: 1 }), gives: { state: 5, version: 1 } },
  v8Read: {
    make: (node) =>
      node
        .ref(tags, 'ada')
        .read()
        .catch((error) => error),
    gives: { code: 'OUTDATED' },
  },
  erase: { make: (node) => ada(node).erase({ meta: { ticket: '7' } }), gives: { status: 'committed' } },
  erasedRead: { make: (node) => ada(node).read(), gives: { state: 0, erased: true } },
  inspect: {
    make: async (node) => (await node.inspect()).members.find((member) => member.node !== node.id),
    gives: { report: { ready: true, held: { bank: [0] } } },
  },
}

const deposit = { context: 'bank', aggregate: 'account', id: 'bo', type: 'deposit', requestId: 'x', body: 1 }
const scan = { context: 'post', aggregate: 'parcel', id: 'p', type: 'scan', requestId: 's', body: 'Oslo' }

/** Forwards that take a fault or a third node to come about, written out. */
export function writtenForwards(form: Form): Record<string, object> {
  const wait = { node: 'sender', wait: 99, subscriptions: ['ledger'], timeoutMs: 5000 }
  return {
    notOwner: { command: scan },
    expired: { timeoutMs: 0, command: deposit },
    pastDeadline: { deadline: -1, command: deposit },
    unknownType: { command: { ...deposit, type: 'unheard-of' } },
    laterRevision: { command: { ...deposit, revision: 3 } },
    tooLarge: { command: { ...deposit, body: 'x'.repeat(33 * MAX_BODY_BYTES) } },
    ...(form === 'pipeline' && { malformed: { command: null } }),
    unknownFields: { novel: true, command: { ...deposit, novel: true } },
    parkedWait: { wait, command: { ...deposit, id: 'stuck', revision: 2 } },
    runHere: { runHere: true, command: scan },
    eraseHere: { runHere: true, command: { ...scan, type: 'erase', requestId: 'e', body: undefined, kind: 'erase' } },
  }
}

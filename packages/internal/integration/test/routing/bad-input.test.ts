import { joinCluster, type Execute } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'

const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)])
const raise = (error: unknown): never => {
  throw error
}

describe('joinCluster names the mistake, and touches no store', () => {
  it.each<[object, string]>([
    [{ leaseTTL: 5 }, 'unknown option "leaseTTL"'],
    [{ whenOwnerAway: undefined }, 'options.whenOwnerAway'],
    [{ whenOwnerAway: 'wait' }, '"run-here"|"busy"'],
    [{ partitions: 0 }, 'options.partitions'],
    [{ timeoutMs: '5s' }, 'options.timeoutMs'],
    [{ timeoutMs: 2 ** 31 }, 'options.timeoutMs'],
    [{ maxInFlight: 1.5 }, 'options.maxInFlight'],
    [{ leaseTtlMs: 1500 }, 'at most half of leaseTtlMs (1500)'],
    [{ service: 'my chat' }, 'options.service'],
    [{ contexts: 'rooms' }, 'options.contexts'],
    [{ contexts: [''] }, 'options.contexts[0]'],
    [{ localContexts: ['rooms'] }, 'named only once'],
    [{ leases: { leases: {}, log: {} } }, 'must be a lease store'],
    [{ logger: { warn() {} } }, 'must be a logger'],
    [{ onAcquire: true }, 'options.onAcquire: must be a function'],
  ])('for %j', async (options, message) => {
    const node = new ChatCluster().create(options)
    await expect(node.join()).rejects.toThrow(message)
    expect(node.leases.calls).toEqual([])
  })

  it('for no options at all', async () => {
    await expect(joinCluster(undefined as never)).rejects.toThrow(/joinCluster: options: .*expected object/)
  })
})

describe('a command is INVALID, on every node, and harms no other', () => {
  const circular: Record<string, unknown> = {}
  circular.self = circular

  it.each<[string, object]>([
    ['The context "billing" is not among', { context: 'billing' }],
    ['The context "__proto__" is not among', { context: '__proto__' }],
    ['id must be a non-empty string', { id: 7 }],
    ['id is longer than the limit of 512 bytes', { id: 'é'.repeat(257) }],
    ['id must not hold a NUL', { id: 'a\0' }],
    ['type must be a non-empty string', { type: undefined }],
    ['requestId must be a non-empty string', { requestId: null }],
    ['no field "requestID"', { requestID: 'order-17' }],
    ['meta["n"] must be a string', { meta: { n: 1 } }],
    ['meta is larger than the limit', { meta: { n: 'x'.repeat(9000) } }],
    ['kind must be "read"', { kind: 'write' }],
    ['body is larger than the limit of 1048576 bytes', { body: 'x'.repeat(2 ** 20 - 1) }],
    ['nested deeper than 64', { body: nested(65) }],
    ['body is circular', { body: circular }],
    ['body.at[0] is an instance of Date', { body: { at: [new Date(0)] } }],
  ])('with "%s"', async (message, fields) => {
    const { cluster, sender, owner, command } = await senderAndOwner()
    for (const node of [sender, owner]) {
      expect(await node.send({ ...command, ...fields })).toEqual({
        status: 'rejected',
        code: 'INVALID',
        requestId: expect.any(String),
        message: expect.stringContaining(message),
      })
    }
    await sender.send(command)
    expect(cluster.places()).toEqual(['b held'])
  })

  it.each<[unknown, string]>([
    [{ timeout: 5 }, 'unknown option "timeout"'],
    [{ timeoutMs: NaN }, 'timeoutMs must be'],
    [{ timeoutMs: 0 }, 'timeoutMs must be'],
    [{ signal: new AbortController() }, 'must be an AbortSignal'],
    [{ retry: 3 }, 'retry must be'],
    [null, 'must be an object'],
  ])('with the options %j', async (options, message) => {
    const { sender, command } = await senderAndOwner()
    const result = await sender.send(command, options as never)
    expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining(message) })
  })

  it('when it is no object', async () => {
    const { sender } = await senderAndOwner()
    expect(await sender.send(null as never)).toMatchObject({ code: 'INVALID' })
  })

  it('but one exactly at every limit is forwarded', async () => {
    const { sender, command } = await senderAndOwner()
    const atLimits = { requestId: '\u0001'.repeat(512), type: '\u0001'.repeat(128), meta: { m: 'x'.repeat(8184) } }
    for (const body of ['x'.repeat(2 ** 20 - 2), nested(64)]) {
      expect(await sender.send({ ...command, ...atLimits, body })).toMatchObject({ value: 'b' })
    }
  })
})

describe('an executor that misbehaves runs once, and gives the same result local and forwarded', () => {
  const unreadable = Object.defineProperty(new Error(), 'message', { get: () => raise(new Error('again')) })
  const trap = Object.defineProperty({}, 'status', { get: () => raise(new Error('boom')) })

  it.each<[string, () => unknown, string, string]>([
    ['throws', () => raise(new Error('boom')), 'FAILED', 'boom'],
    ['rejects', () => Promise.reject(new Error('boom')), 'FAILED', 'boom'],
    ['rejects with nothing', () => Promise.reject(), 'FAILED', 'undefined'],
    ['rejects with an unreadable error', () => Promise.reject(unreadable), 'FAILED', 'cannot be read'],
    // oxlint-disable-next-line unicorn/no-thenable -- the subject of this case
    ['returns a thenable that throws', () => ({ then: () => raise(new Error('boom')) }), 'FAILED', 'boom'],
    ['returns nothing', () => {}, 'FAILED', 'not an outcome'],
    ['returns an unknown status', () => ({ status: 'ok' }), 'FAILED', '"ok"'],
    ['makes up a code', () => ({ status: 'not-executed', code: 'LATER' }), 'FAILED', '"LATER"'],
    ['rejects with no JSON', () => ({ status: 'rejected', code: 'no', details: 1n }), 'FAILED', 'outcome.details'],
    ['commits no JSON', () => ({ status: 'committed', value: new Map() }), 'UNKNOWN', 'outcome.value'],
    ['commits too much', () => ({ status: 'committed', value: 'x'.repeat(20_000) }), 'UNKNOWN', 'larger than'],
    ['resolves with an unreadable outcome', async () => trap, 'UNKNOWN', 'boom'],
  ])('when it %s', async (_name, execute, code, message) => {
    const { cluster, clock, sender, owner, command } = await senderAndOwner(
      {},
      { execute: execute as never, maxResultBytes: 1024 },
    )
    for (const node of [sender, owner]) {
      expect(await node.send(command)).toMatchObject({ code, message: expect.stringContaining(message) })
    }
    expect(cluster.places()).toEqual(['b held', 'b held'])
    // Nothing is left for the hand-off to wait for.
    await clock.run(owner.stop(), 2000)
  })

  it('and what it throws is logged once, not per command', async () => {
    const { sender, owner, command } = await senderAndOwner({}, { execute: () => raise(new Error('boom')) })
    for (let sent = 0; sent < 5; sent++) await sender.send(command, { retry: true })
    expect(owner.log).toEqual([
      { level: 'error', kind: 'command-failed', message: `rooms.room "${command.id}": execute threw: boom` },
    ])
  })
})

describe('a refusal by the caller’s own node', () => {
  it.each([
    ['UNKNOWN_TYPE', 'OUTDATED'],
    ['TOO_LARGE', 'INVALID'],
    ['EXPIRED', 'WAIT_TIMEOUT'],
    ['NOT_OWNER', 'OWNER_AWAY'],
  ] as const)('as %s is the result %s', async (refusal, code) => {
    const { sender, ownCommand } = await senderAndOwner({ execute: () => refusal })
    expect(await sender.send(ownCommand)).toMatchObject({ code })
  })
})

describe("an executor's own data", () => {
  const options = { fields: ['priority', 'attachment'], maxBodyBytes: 10_000 }

  it('reaches it on another node, in declared fields and in extras', async () => {
    const execute: Execute = ({ priority }, { extras }) => ({ status: 'committed', value: [priority, extras?.hint] })
    const { clock, sender, command } = await senderAndOwner(options, { ...options, execute })
    const result = await clock.run(sender.api.route({ ...command, priority: 3 }, {}, { hint: 'a' }))
    expect(result).toMatchObject({ value: [3, 'a'] })
  })

  it.each([
    ['no field "priorty"', { priorty: 3 }, undefined],
    ['together are larger', { body: 'x'.repeat(7000), attachment: 'x'.repeat(7000) }, undefined],
    ['may not have the field "timeoutMs"', {}, { timeoutMs: 0 }],
    ['extras.count', {}, { count: 1n }],
  ])('is INVALID with "%s"', async (message, fields, extras) => {
    const { clock, sender, command } = await senderAndOwner(options, options)
    const result = await clock.run(sender.api.route({ ...command, ...fields }, {}, extras))
    expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining(message) })
  })
})

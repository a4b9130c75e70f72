import { describe, expect, it } from 'vitest'
import { forwardProblem, parseReply } from './wire.ts'

const command = { context: 'c', aggregate: 'a', id: 'i', type: 't', requestId: 'r' }
const forward = { timeoutMs: 5, command }
const result = { status: 'committed', code: 'OK', requestId: 'r' }

describe('forwardProblem', () => {
  it.each([
    forward,
    { ...forward, seq: 7, timeoutMs: 0, deadline: 1.5 },
    { ...forward, fromANewerVersion: true, command: { ...command, alsoNew: 1 } },
    { ...forward, command: { context: 'c', aggregate: 'a', id: 'i', kind: 'read' } },
  ])('finds none in %j', (value) => {
    expect(forwardProblem(value)).toBeUndefined()
  })

  it.each<[string, unknown]>([
    ['a forward', null],
    ['a forward', [forward]],
    ['seq', { ...forward, seq: 1.5 }],
    ['timeoutMs', { command }],
    ['timeoutMs', { ...forward, timeoutMs: '5' }],
    ['deadline', { ...forward, deadline: null }],
    ['command', { ...forward, command: 'post' }],
    ...Object.keys(command).map((key): [string, unknown] => [
      `command.${key}`,
      { ...forward, command: { ...command, [key]: 1 } },
    ]),
  ])('names %s in %j', (field, value) => {
    expect(forwardProblem(value)).toContain(`${field} must be`)
  })
})

describe('parseReply', () => {
  it('reads a result with all its fields, and a refusal of any name', () => {
    expect(parseReply({ seq: 1, result: { ...result, version: 3 } })).toEqual({ result: { ...result, version: 3 } })
    expect(parseReply({ seq: 1, refused: 'SOMETHING_NEW' })).toEqual({ refused: 'SOMETHING_NEW' })
  })

  it.each<unknown>([
    null,
    'NOT_OWNER',
    {},
    { refused: true },
    { result: null },
    { result, refused: 'NOT_OWNER' },
    { result: { ...result, status: 'done' } },
    { result: { ...result, code: undefined } },
    { result: { ...result, requestId: 1 } },
  ])('finds no reply in %j', (value) => {
    expect(parseReply(value)).toBeUndefined()
  })
})

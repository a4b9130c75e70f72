import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { Reporter } from './reporter.ts'
import { manualClock } from './testing/manual-clock.ts'

const notice = { level: 'warn', kind: 'peer-unreachable', subject: 'a', message: 'no route' } as const

describe('Reporter', () => {
  it('tells the observer everything, and the logger each kind and subject once in 30 s', () => {
    const clock = manualClock()
    const [warn, observed] = [vi.fn(), vi.fn()]
    const logger = { info: warn, warn, error: warn }
    const { notify } = new Reporter({ service: 's', clock, logger, observer: { notice: observed } })
    for (const [time, subject] of [
      [0, 'a'],
      [1, 'b'],
      [29_999, 'a'],
      [30_000, 'a'],
    ] as const) {
      clock.moveTo(time)
      notify({ ...notice, subject })
    }
    expect(warn.mock.calls.map(([fields]) => fields.subject)).toEqual(['a', 'b', 'a'])
    expect(observed).toHaveBeenCalledTimes(4)
  })

  it('writes no control character to the console', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    new Reporter({ service: 's', clock: manualClock() }).notify({ ...notice, message: 'a\nb\u001b\u009b' })
    expect(warn.mock.calls).toEqual([['[wow] a%0Ab%1B%C2%9B']])
  })

  it.each<[string, (work: () => unknown) => unknown]>([
    ['throws before the work', () => JSON.parse('{')],
    ['throws after the work', (work) => [work(), JSON.parse('{')]],
    ['skips the work', () => 'its own value'],
    ['repeats the work', (work) => [work(), work()]],
  ])("runs the user's code once, and gives its value or error, when a span's within %s", (_how, within) => {
    const observer = { begin: () => ({ within: within as never, end: () => {} }) }
    const span = new Reporter({ service: 's', clock: manualClock(), observer }).begin({ name: 'send', command: {} })!
    const returning = vi.fn(() => 7)
    const throwing = vi.fn(() => {
      throw new Error('from the user')
    })
    expect(span.within!(returning)).toBe(7)
    expect(() => span.within!(throwing)).toThrow('from the user')
    expect([returning.mock.calls.length, throwing.mock.calls.length]).toEqual([1, 1])
  })
})

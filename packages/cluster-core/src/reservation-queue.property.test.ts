import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { ClusterChannelError, type Reservation } from './ports/channel.ts'
import { ReservationQueue } from './reservation-queue.ts'

interface Caller {
  readonly reservation: Reservation
  state: 'waiting' | 'placed' | 'sent' | 'done'
}

const FORWARD = { commandJson: '{}', deadline: 0 }
const DOWN = new ClusterChannelError('down', { unsent: true })
const kind = fc.oneof(
  { weight: 5, arbitrary: fc.constant('reserve') },
  { weight: 8, arbitrary: fc.constantFrom('release', 'send', 'answer', 'resize') },
  { weight: 1, arbitrary: fc.constant('fail') },
)
const events = fc.array(fc.tuple(kind, fc.nat(59)), { maxLength: 60, size: 'max' })

const sendWithoutPlace = (caller: Caller) => expect(() => caller.reservation.send(FORWARD)).toThrow('send only once')

it('hands out places in order and within its capacity, and loses none, under any order of events', async () => {
  const property = fc.asyncProperty(fc.nat(3), events, async (firstCapacity, steps) => {
    let capacity = firstCapacity
    let inFlight = 0
    const queue = new ReservationQueue(capacity, () => (inFlight++, Promise.resolve({ refused: 'EXPIRED' })))
    const callers: Caller[] = []
    const turns: unknown[] = []
    const expectedTurns: unknown[] = []
    const inState = (state: Caller['state']) => callers.filter((caller) => caller.state === state)
    const taken = () => inState('placed').length + inState('sent').length

    function apply(event: string, pick: number) {
      const caller = callers.at(-1 - (pick % Math.min(callers.length, 6)))
      if (event === 'reserve') {
        reserve()
      } else if (event === 'resize') {
        capacity = pick % 5
        queue.resize(capacity)
      } else if (event === 'fail') {
        queue.failWaiting(DOWN)
        for (const waiter of inState('waiting')) {
          waiter.state = 'done'
          expectedTurns.push([callers.indexOf(waiter), DOWN])
        }
      } else if (event === 'answer' && inFlight > 0) {
        inState('sent')[pick % inFlight--]!.state = 'done'
        queue.free()
      } else if (event === 'release' && caller) {
        release(caller)
      } else if (event === 'send' && caller?.state === 'placed') {
        void caller.reservation.send(FORWARD)
        caller.state = 'sent'
      } else if (event === 'send' && caller) {
        sendWithoutPlace(caller)
      }
    }

    function reserve() {
      const reservation = queue.reserve()
      const state = taken() < capacity ? 'placed' : 'waiting'
      const index = callers.push({ reservation, state }) - 1
      expect(reservation.turn === undefined).toBe(state === 'placed')
      reservation.turn?.then(
        () => turns.push(index),
        (error: unknown) => turns.push([index, error]),
      )
    }

    function release(caller: Caller) {
      caller.reservation.release()
      if (caller.state !== 'sent') caller.state = 'done'
    }

    for (const [event, pick] of steps) {
      apply(event, pick)
      for (const waiter of inState('waiting').slice(0, Math.max(0, capacity - taken()))) {
        waiter.state = 'placed'
        expectedTurns.push(callers.indexOf(waiter))
      }
      expect([queue.taken, queue.waiting, inFlight]).toEqual([
        taken(),
        inState('waiting').length,
        inState('sent').length,
      ])
    }
    await Promise.resolve()
    expect(turns).toEqual(expectedTurns)
    callers.forEach(release)
    while (inFlight > 0) apply('answer', 0)
    expect([queue.taken, queue.waiting]).toEqual([0, 0])
  })
  await fc.assert(property, { seed: 1, numRuns: 150 })
})

import { describe, expect, it } from 'vitest'
import { ClusterChannelError } from './ports/channel.ts'
import { ReservationQueue } from './reservation-queue.ts'

const forward = { commandJson: '{}', deadline: 1 }

/** One place, which is taken, and three reservations that wait for it. */
function fullQueue() {
  const places = new ReservationQueue(1, async () => ({ refused: 'NOT_OWNER' }))
  const first = places.reserve()
  const waiting = [places.reserve(), places.reserve(), places.reserve()] as const
  const granted: unknown[] = []
  waiting.forEach(({ turn }, index) =>
    turn!.then(
      () => granted.push(index),
      (error: Error) => granted.push(error.message),
    ),
  )
  return { places, first, waiting, granted: async () => granted, counts: () => [places.taken, places.waiting] }
}

describe('ReservationQueue', () => {
  it('gives a free place at once, and later ones in order of arrival, past those that gave up', async () => {
    const { first, waiting, granted, counts } = fullQueue()
    expect(first.turn).toBeUndefined()
    waiting[1].release()
    first.release()
    waiting[0].release()
    expect(await granted()).toEqual([0, 2])
    expect(counts()).toEqual([1, 0])
  })

  it('frees a place once, however often it is released', () => {
    const { first, counts } = fullQueue()
    first.release()
    first.release()
    expect(counts()).toEqual([1, 2])
  })

  it('keeps the place of a sent forward until the channel frees it', async () => {
    const { places, first, counts } = fullQueue()
    expect(await first.send(forward)).toEqual({ refused: 'NOT_OWNER' })
    first.release()
    expect(counts()).toEqual([1, 3])
    places.free()
    expect(counts()).toEqual([1, 2])
  })

  it('sends on a reservation only once, after its turn and before its release', () => {
    const { places, first, waiting } = fullQueue()
    expect(() => waiting[0].send(forward)).toThrow('send only once')
    void first.send(forward)
    expect(() => first.send(forward)).toThrow('send only once')
    places.free()
    waiting[0].release()
    expect(() => waiting[0].send(forward)).toThrow('send only once')
  })

  it('grants more when it grows, and takes nothing back when it shrinks', () => {
    const { places, first, counts } = fullQueue()
    places.resize(3)
    expect(counts()).toEqual([3, 1])
    places.resize(1)
    first.release()
    expect(counts()).toEqual([2, 1])
  })

  it('fails those that wait, whose release then frees nothing', async () => {
    const { places, waiting, granted, counts } = fullQueue()
    places.failWaiting(new ClusterChannelError('gone', { unsent: true }))
    waiting[0].release()
    expect(await granted()).toEqual(['gone', 'gone', 'gone'])
    expect(counts()).toEqual([1, 0])
  })
})

import { expect, test } from 'vitest'
import { Rooms } from './rooms.ts'

const history = { context: 'rooms', aggregate: 'room', id: 'lobby', type: 'history', requestId: 'h' }
const post = (requestId: string) => ({ ...history, type: 'post', requestId, body: { from: 'Ada', text: 'Hi' } })

test('a retried post appears once', () => {
  const rooms = new Rooms()
  rooms.execute(post('a'), 0)
  expect(rooms.execute(post('a'), 0)).toEqual({
    status: 'committed',
    value: [{ from: 'Ada', text: 'Hi', requestId: 'a' }],
  })
})

test('a room keeps its latest 100 messages, until its partition is released', () => {
  const rooms = new Rooms()
  for (let index = 0; index <= 100; index++) rooms.execute(post(`${index}`), 0)
  const kept = Array.from({ length: 100 }, (_, index) => ({ requestId: `${index + 1}` }))
  expect(rooms.execute(history, 0)).toMatchObject({ value: kept })
  rooms.forget(0)
  expect(rooms.execute(history, 0)).toMatchObject({ value: [] })
})

test('a full partition takes no new room, and its rooms go on', () => {
  const rooms = new Rooms()
  for (let index = 0; index < 100; index++) rooms.execute({ ...post('a'), id: `${index}` }, 0)
  expect(rooms.execute(post('a'), 0)).toMatchObject({ code: 'too-many-rooms' })
  expect(rooms.execute({ ...post('b'), id: '7' }, 0)).toMatchObject({ status: 'committed' })
})

test('a bad post and an unknown command are invalid', () => {
  const rooms = new Rooms()
  expect(rooms.execute({ ...post('a'), body: { from: 'Ada' } }, 0)).toMatchObject({
    code: 'INVALID',
    message: expect.stringContaining('text'),
  })
  expect(rooms.execute({ ...history, type: 'shout' }, 0)).toMatchObject({ code: 'INVALID' })
})

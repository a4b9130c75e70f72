import { accept, defineAggregate, reject } from '@wow/kernel'
import { z } from 'zod'

const coins = z.int().positive()

/** `grab` has a bug: it does not look whether there is enough. */
export const jar = defineAggregate({
  context: 'home',
  name: 'jar',
  initialState: () => ({ coins: 0 }),
  commands: { put: coins, take: coins, grab: coins },
  events: { changed: z.int() },
  evolve: (state, { data }) => ({ coins: state.coins + data }),
  decide: {
    put: (state, count) => accept([{ type: 'changed', data: count }], state.coins + count),
    take: (state, count) =>
      count <= state.coins
        ? accept([{ type: 'changed', data: -count }], state.coins - count)
        : reject('too-few', 'Too few'),
    grab: (_state, count) => [{ type: 'changed', data: -count }],
  },
})

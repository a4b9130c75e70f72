import { defineAggregate } from '@wow/kernel'
import { z } from 'zod'

export const counter = defineAggregate({
  context: 'bench',
  name: 'counter',
  initialState: () => 0,
  commands: { add: z.int() },
  events: { added: z.int() },
  evolve: (total, { data }) => total + data,
  decide: { add: (_total, data) => [{ type: 'added', data }] },
})

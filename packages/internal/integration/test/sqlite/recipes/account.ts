import { defineAggregate } from '@wow/kernel'
import { z } from 'zod'

export const account = defineAggregate({
  context: 'bank',
  name: 'account',
  initialState: () => null,
  commands: { deposit: z.undefined() },
  events: { deposited: z.undefined() },
  evolve: (state) => state,
  decide: { deposit: () => [{ type: 'deposited' }] },
})

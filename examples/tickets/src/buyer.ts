import { defineAggregate } from '@wow/kernel'
import { z } from 'zod'

const contact = z.object({ name: z.string().min(1), email: z.email() })

export type Contact = z.input<typeof contact>

/** All personal data is here, under an id that says nothing, so that one `erase` forgets a person. */
export const buyer = defineAggregate({
  context: 'tickets',
  name: 'buyer',
  initialState: (): Contact | null => null,
  commands: { register: contact },
  events: { registered: z.object({ name: z.string(), email: z.string() }) },
  evolve: (_state, { data }) => data,
  decide: { register: (_state, data) => [{ type: 'registered', data }] },
})

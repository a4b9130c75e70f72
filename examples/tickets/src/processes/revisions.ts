// A real service has its previous release in its history. Here both run from one folder, so it is made from today's.
import { defineAggregate } from '@wow/kernel'
import { offerInEuros as offer, show, type Show } from '../show.ts'

export const firstShow = defineAggregate({
  ...show,
  revision: 1,
  upcasters: [],
  commands: { ...show.commands, open: offer },
  events: { ...show.events, opened: offer },
  evolve: (state, event) =>
    event.type === 'opened'
      ? show.evolve(state, { type: 'opened', data: { seats: event.data.seats, cents: 100 * event.data.euros } })
      : show.evolve(state, event),
  decide: { ...show.decide, open: (_state, data) => [{ type: 'opened', data }] },
})

/** They differ only in how a show is opened, which neither `payments` nor the web tier touches. */
export function showAt(revision: 1 | 2): Show {
  return revision === 1 ? (firstShow as unknown as Show) : show
}

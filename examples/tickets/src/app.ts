import type { Caller, SendResult } from '@wow/kernel'
import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify'
import { buyer, type Contact } from './buyer.ts'
import { mailingList } from './mailing-list.ts'
import type { Show } from './show.ts'
import { storyOf, type OrderKey } from './support.ts'

const HTTP_STATUS = { committed: 200, rejected: 409, failed: 500, 'not-executed': 503, unknown: 504 }

function answer(reply: FastifyReply, result: SendResult): FastifyReply {
  return reply.code(result.code === 'INVALID' ? 400 : HTTP_STATUS[result.status]).send(result)
}

/** The web tier. After a 503 or a 504, the same request may safely be sent again. */
export function ticketsApp(client: Caller, show: Show): FastifyInstance {
  const app = Fastify()

  app.put<{ Params: { id: string }; Body: Contact }>('/buyers/:id', async ({ params, body }, reply) =>
    answer(reply, await client.ref(buyer, params.id).send('register', body, { requestId: 'sign-up', retry: true })),
  )

  app.delete<{ Params: { id: string } }>('/buyers/:id', async ({ params }, reply) =>
    answer(reply, await client.ref(buyer, params.id).erase({ waitFor: [mailingList] })),
  )

  // The buyer makes up the order's id. It is the request id, so a repeat cannot take a second seat.
  app.put<{ Params: OrderKey; Body: { buyer: string } }>(
    '/shows/:showId/orders/:order',
    async ({ params: { showId, order }, body }, reply) =>
      answer(reply, await client.ref(show, showId).send('reserve', body, { requestId: order, retry: true })),
  )

  app.get<{ Params: OrderKey }>('/shows/:showId/orders/:order', ({ params }) => storyOf(client, show, params))

  return app
}

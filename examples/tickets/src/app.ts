import { isUtf8 } from 'node:buffer'
import { ReadError, type Caller, type SendResult } from '@wow/kernel'
import Fastify, { type FastifyInstance, type FastifyReply } from 'fastify'
import { buyer, type Contact } from './buyer.ts'
import { mailingList } from './mailing-list.ts'
import type { Show } from './show.ts'
import { storyOf, type OrderKey } from './support.ts'

const HTTP_STATUS = { committed: 200, rejected: 409, failed: 500, 'not-executed': 503, unknown: 504 }

function answer(reply: FastifyReply, result: Pick<SendResult, 'status' | 'code'>): FastifyReply {
  return reply.code(result.code === 'INVALID' ? 400 : HTTP_STATUS[result.status]).send(result)
}

/** The web tier. After a 503 or a 504, the same request may safely be sent again. */
export function ticketsApp(client: Caller, show: Show): FastifyInstance {
  const app = Fastify()

  // Fastify alone would turn broken bytes into U+FFFD, and the log would keep a garbled name for good.
  const parseJson = app.getDefaultJsonParser('error', 'error')
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (request, body: Buffer, done) => {
    if (isUtf8(body)) parseJson(request, body.toString(), done)
    else done(Object.assign(new Error('The body must be in UTF-8'), { statusCode: 400 }))
  })

  // A look-up throws what a command would answer.
  app.setErrorHandler((error, _request, reply) => {
    if (!(error instanceof ReadError)) throw error
    const result = { status: error.status, code: error.code, message: error.message }
    return answer(reply, result)
  })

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

import { maxHeaderSize } from 'node:http'
import { ReadError, type WowNode } from '@wow/kernel'
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify'
import { account } from './account.ts'
import { withStatus } from './http-status.ts'
import { parseJson, requestIdOf } from './input.ts'

interface AccountRoute {
  Params: { id: string }
  Headers: { 'idempotency-key'?: string }
  Body: { amount: number }
}

/** The bank's HTTP API. Every node serves every account. */
export function bankApp(node: WowNode): FastifyInstance {
  const app = Fastify({
    logger: { level: 'warn' },
    // Any id gets as far as the node, whose error names the limit.
    routerOptions: { maxParamLength: maxHeaderSize },
    frameworkErrors: answerError,
  })
  app.setErrorHandler(answerError)

  // `curl -d` calls its body a form, so the content type is ignored.
  app.removeAllContentTypeParsers()
  app.addContentTypeParser('*', { parseAs: 'buffer' }, async (_: FastifyRequest, body: Buffer) => parseJson(body))

  // A connection that was busy when the stop began would otherwise stay open, and hold the stop up.
  app.addHook('onSend', async (_request, reply) => {
    if (!app.server.listening) reply.header('connection', 'close')
  })

  for (const type of ['deposit', 'withdraw'] as const) {
    app.post<AccountRoute>(`/accounts/:id/${type}`, async ({ params, headers, body }, reply) => {
      const requestId = requestIdOf(headers['idempotency-key'])
      const result = await node.ref(account, params.id).send(type, body, { requestId })
      return withStatus(reply, result).send(result)
    })
  }

  app.get<AccountRoute>('/accounts/:id', async ({ params: { id } }) => {
    const { state, version } = await node.ref(account, id).read()
    return { id, balance: state.balance, version }
  })

  // It asks nothing of the database: restarting every node would not mend an outage.
  app.get('/live', async () => ({ live: true }))

  app.get('/ready', async (_request, reply) => {
    const { ready, problems } = node.status()
    return reply.code(ready ? 200 : 503).send({ ready, problems })
  })

  return app
}

/** Gives a failed read, and a request that never became a command, the shape of a result. */
function answerError(error: FastifyError | ReadError, request: FastifyRequest, reply: FastifyReply): void {
  const { message } = error
  if (error instanceof ReadError) {
    withStatus(reply, error).send({ status: error.status, code: error.code, message })
  } else if (error.statusCode !== undefined && error.statusCode < 500) {
    reply.code(error.statusCode).send({ status: 'rejected', code: 'INVALID', message })
  } else {
    request.log.error(error)
    reply.code(500).send({ status: 'failed', code: 'FAILED', message: 'The server failed; its log says why' })
  }
}

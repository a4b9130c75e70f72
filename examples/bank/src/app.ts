import { maxHeaderSize } from 'node:http'
import { ReadError, type WowNode } from '@wow/kernel'
import Fastify, { type FastifyError, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify'
import { account } from './account.ts'
import type { ListBalances } from './database/database.ts'
import { withStatus } from './http-status.ts'
import { pageOf, parseJson, requestIdOf } from './input.ts'

interface AccountRoute {
  Params: { id: string }
  Headers: { 'idempotency-key'?: string }
  Body: { amount: number; to: string }
}

/** Each write answers once these subscriptions have handled it. */
const WAITS = { deposit: ['balances'], withdraw: ['balances'], transfer: ['balances', 'transfers'] }

/** The bank's HTTP API. Every node serves every account. */
export function bankApp(node: WowNode, listBalances: ListBalances): FastifyInstance {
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

  for (const type of ['deposit', 'withdraw', 'transfer'] as const) {
    app.post<AccountRoute>(`/accounts/:id/${type}`, async ({ params, headers, body }, reply) => {
      const requestId = requestIdOf(headers['idempotency-key'])
      const result = await node.ref(account, params.id).send(type, body, { requestId, waitFor: WAITS[type] })
      return withStatus(reply, result).send(result)
    })
  }

  app.get('/accounts', async ({ query }) => {
    const { after, limit } = pageOf(query)
    // One more than was asked for tells whether there is a next page.
    const found = await listBalances({ after, limit: limit + 1 })
    const accounts = found.slice(0, limit)
    const next =
      found.length > limit ? `/accounts?after=${encodeURIComponent(accounts.at(-1)!.id)}&limit=${limit}` : null
    return { accounts, next }
  })

  app.get<AccountRoute>('/accounts/:id', async ({ params: { id } }) => {
    const { state, version } = await node.ref(account, id).read()
    return { id, ...state, version }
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

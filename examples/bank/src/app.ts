import { expose, httpApi } from '@wow/http-api'
import type { WowNode } from '@wow/kernel'
import Fastify, { type FastifyInstance } from 'fastify'
import { z } from 'zod'
import { account, accountId } from './account.ts'
import type { ListBalances } from './database/database.ts'

const balanceSchema = z.object({ balance: z.int() })

const accounts = expose(account, {
  path: 'accounts',
  commands: ['deposit', 'withdraw', 'transfer'],
  view: ({ balance, inTransit }) => ({ balance, inTransit }),
  viewSchema: balanceSchema.extend({ inTransit: z.int() }),
  valueSchemas: { deposit: balanceSchema, withdraw: balanceSchema, transfer: balanceSchema },
  waitFor: { deposit: ['balances'], withdraw: ['balances'], transfer: ['balances', 'transfers'] },
})

const pageSchema = z.strictObject({
  after: accountId.default(''),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
})

/** The bank's HTTP API. Every node serves every account. */
export function bankApp(node: WowNode, listBalances: ListBalances): FastifyInstance {
  const app = Fastify({ logger: { level: 'warn' } })
  const api = httpApi(node, {
    aggregates: [accounts],
    // A real bank would find the user here, and check that the account is theirs.
    authorize: () => ({ user: 'anyone' }),
    info: { title: 'Bank', version: '1' },
  })
  // In `onRequest`, the API gets the body before Fastify has read it.
  for (const path of ['/accounts/*', '/openapi.json'])
    app.all(path, { onRequest: (request, reply) => api.listener(request.raw, reply.hijack().raw) }, () => {})

  // Streams, and connections that were busy when the stop began, would otherwise hold it up.
  app.addHook('preClose', async () => api.endStreams())
  app.addHook('onResponse', async () => {
    if (!app.server.listening) app.server.closeIdleConnections()
  })

  app.get('/accounts', async ({ query }, reply) => {
    const { data: page, error } = pageSchema.safeParse(query)
    if (error) {
      const problem = { title: 'Bad Request', status: 400, code: 'INVALID', detail: z.prettifyError(error) }
      return reply.code(400).type('application/problem+json').send(problem)
    }
    // One more than was asked for tells whether there is a next page.
    const found = await listBalances({ after: page.after, limit: page.limit + 1 })
    const listed = found.slice(0, page.limit)
    const next =
      found.length > page.limit ? `/accounts?after=${encodeURIComponent(listed.at(-1)!.id)}&limit=${page.limit}` : null
    return { accounts: listed, next }
  })

  app.setErrorHandler((error, request, reply) => {
    request.log.error(error)
    return reply
      .code(500)
      .type('application/problem+json')
      .send({ title: 'Internal Server Error', status: 500, code: 'FAILED' })
  })

  // It asks nothing of the database: restarting every node would not mend an outage.
  app.get('/live', async () => ({ live: true }))

  app.get('/ready', async (_request, reply) => {
    const { ready, problems } = node.status()
    return reply.code(ready ? 200 : 503).send({ ready, problems })
  })

  return app
}

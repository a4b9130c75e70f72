// The same routes for an account, generated and by hand. The user is named by a header.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { expose, httpApi } from '@wow/http-api'
import type { Caller } from '@wow/kernel'
import Fastify from 'fastify'
import type { Account } from '../durable/account.ts'
import type { Deposit } from '../durable/work.ts'

export const USER_HEADER = 'x-user'

/** Resolves once it listens on loopback, with a function that closes it. */
type Serve = (caller: Caller, account: Account, port: number) => Promise<() => Promise<void>>

export const serveGenerated: Serve = async (caller, account, port) => {
  const api = httpApi(caller, {
    aggregates: [expose(account, { commands: ['deposit'], view: ({ balance }) => ({ balance }) })],
    authorize({ request }) {
      const user = request.headers.get(USER_HEADER)
      return user !== null && { user }
    },
  })
  const server = createServer(api.listener).listen(port, '127.0.0.1')
  await once(server, 'listening')
  return () => {
    api.endStreams()
    return server[Symbol.asyncDispose]()
  }
}

interface Route {
  Params: { id: string }
  Headers: { [USER_HEADER]?: string; 'idempotency-key'?: string }
  Body: Deposit['body']
}

const [text, integer] = [{ type: 'string' }, { type: 'integer' }]
const answering = (properties: object): object => ({ schema: { response: { 200: { type: 'object', properties } } } })
const SENT = answering({ outcome: text, code: text, requestId: text, version: integer, duplicate: { type: 'boolean' } })
const READ = answering({ version: integer, view: { type: 'object', properties: { balance: integer } } })

/** It has no schema for the body, since the aggregate validates that. */
export const serveFastify: Serve = async (caller, account, port) => {
  const app = Fastify({ logger: false })
  app.post<Route>('/account/:id/deposit', SENT, async ({ params, headers, body }, reply) => {
    const { [USER_HEADER]: user, 'idempotency-key': key } = headers
    if (user === undefined) return reply.code(403).send()
    const options = { requestId: key && `${encodeURIComponent(user)}:${key}` }
    const result = await caller.ref(account, params.id).send('deposit', body, options)
    if (result.status !== 'committed') return reply.code(result.status === 'rejected' ? 422 : 503).send(result)
    const { status: outcome, code, requestId, version, duplicate } = result
    return { outcome, code, requestId, version, duplicate }
  })
  app.get<Route>('/account/:id', READ, async ({ params, headers }, reply) => {
    if (headers[USER_HEADER] === undefined) return reply.code(403).send()
    const { state, version } = await caller.ref(account, params.id).read()
    return { version, view: { balance: state.balance } }
  })
  await app.listen({ host: '127.0.0.1', port })
  return () => app.close()
}

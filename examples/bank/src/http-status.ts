import type { Result } from '@wow/cluster-core'
import type { FastifyReply } from 'fastify'

/** Sets the status that stands for a result, and `Retry-After` where the same request should be sent again. */
export function withStatus(reply: FastifyReply, { status, code }: Pick<Result, 'status' | 'code'>): FastifyReply {
  switch (status) {
    case 'committed':
      return reply.code(200)
    case 'rejected':
      return reply.code(code === 'INVALID' ? 400 : code === 'REQUEST_ID_REUSED' ? 422 : 409)
    case 'failed':
      return reply.code(500)
    case 'not-executed':
      return reply.code(503).header('retry-after', 1)
    case 'unknown':
      return reply.code(504).header('retry-after', 1)
  }
}

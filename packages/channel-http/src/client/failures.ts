// Why a request to a peer failed, and what that proves about it.
import { constants } from 'node:http2'
import { ClusterChannelError, type ChannelContext } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'

/** Why a forward gets no reply. Only the forward itself knows whether it was sent. */
export interface Failure {
  readonly reason: string
  readonly cause?: unknown
}

export function channelError(message: string, { reason, cause }: Failure, unsent: boolean): ClusterChannelError {
  const detail = cause === undefined ? '' : ` (${errorText(cause)})`
  return new ClusterChannelError(`${message}: ${reason}${detail}`, { unsent, cause })
}

/** For a status that a Wow node never gives to this request. */
export function notFromNode(status: number): Failure {
  return {
    reason: `the response had status ${status}, so a proxy cannot reach the node, or another server has its address`,
  }
}

/** If the status means that the peer rejects this node's credentials, logs a warning and returns the failure. */
export function reportDenial(context: ChannelContext, address: string, status: number): Failure | undefined {
  if (status !== 401 && status !== 403) return undefined
  const [hint, advice] = explainDenial(status, context.tokens?.of(address) !== undefined)
  const message = `The node at ${address} refuses forwards with status ${status}: ${hint}. ${advice}`
  context.notify({ level: 'warn', kind: 'peer-denied', subject: address, message })
  return { reason: `the peer answered with status ${status}, so ${hint}` }
}

function explainDenial(status: 401 | 403, sentToken: boolean): [hint: string, advice: string] {
  if (status === 403) return ['it belongs to another service', 'Give each node an address of its own']
  if (!sentToken) return ['the nodes do not share a secret', 'Give all nodes and clients the same one']
  return [
    'it is not the member that the store lists at this address',
    'If it has just restarted, this ends by itself. Otherwise give each node an address of its own',
  ]
}

// The two errors below prove that the peer did not process a request. After any other, the outcome is unknown. So if
// undici changes its wording, an unsent forward may be reported as unknown, but never the reverse.

/** Checks `code` too, since undici also copies a GOAWAY's error code to streams that the peer did accept. */
export function isRefusedStream(error: Error & { code?: unknown; http2ErrorCode?: unknown }): boolean {
  return error.code === 'ERR_HTTP2_STREAM_ERROR' && error.http2ErrorCode === constants.NGHTTP2_REFUSED_STREAM
}

/** The stream's id is above the last one that a GOAWAY accepted, or its HEADERS frame (type 1) was never sent. */
export function isNeverProcessed(error: Error): boolean {
  return /^HTTP\/2: "(GOAWAY" frame received|frameError" received - type 1,)/.test(error.message)
}

import { errorText } from '@wow/cluster-core/toolkit'
import type { SingleSocketClient } from './single-socket-client.ts'

/** An HTTP/2 server sends at least this much. A TLS alert is shorter. */
const FRAME_HEADER_BYTES = 9

const CODES: readonly (readonly [RegExp, string])[] = [
  [
    /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/,
    'does not speak TLS, and this node does. Set tls on all nodes or on none',
  ],
  [/^CERT_HAS_EXPIRED/, 'has a certificate that has expired, or whose CA has. Renew it'],
  [/^CERT_NOT_YET_VALID/, 'has a certificate that is not valid yet. Check the clocks'],
  [/ALTNAME_INVALID/, 'has a certificate for another name. Issue it for the advertised host, or set tls.servername'],
  [
    /SELF_SIGNED|^UNABLE_TO_|^CERT_|^INVALID_(CA|PURPOSE)/,
    'has a certificate that this node does not trust. Check that tls.ca holds the CA that issued it',
  ],
]

const REFUSED_CERTIFICATE =
  "ends the connection after the TLS handshake, so it most likely refuses this node's certificate. " +
  'Check that its tls.ca holds the issuer, and that the certificate is current and allows client authentication'
const EXPECTS_TLS =
  'ends the connection without an HTTP/2 answer. Unless it has just stopped, it expects TLS, which this node does ' +
  'not use, or it is not a Wow node'

/** If a connect failed because of TLS or its absence, says why, as the end of "The node at … ". */
export function tlsProblem(socket: SingleSocketClient, usesTls: boolean, cause: unknown): string | undefined {
  const { stage, bytesRead } = socket
  if (stage === 'dialing' || (stage === 'open' && bytesRead >= FRAME_HEADER_BYTES)) return undefined
  if (!usesTls) return EXPECTS_TLS
  // In TLS 1.3 a server checks the client's certificate after the client's handshake, and Node.js gives no reason.
  if (stage === 'open') return REFUSED_CERTIFICATE
  const { code = '', reason } = (cause ?? {}) as { code?: string; reason?: string }
  const known = CODES.find(([pattern]) => pattern.test(code))?.[1]
  return `${known ?? 'does not complete the TLS handshake'} (${reason ?? errorText(cause ?? 'the socket closed')})`
}

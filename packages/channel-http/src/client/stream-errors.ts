// The errors from undici which prove that the peer did not process a request. Any other leaves that open, so a change
// of wording in undici could cost certainty, and never claim it wrongly.
import { constants } from 'node:http2'

/** The code is checked too, since undici also puts a GOAWAY's error code on the streams that the peer did take. */
export function isRefusedStream(error: Error & { code?: unknown; http2ErrorCode?: unknown }): boolean {
  return error.code === 'ERR_HTTP2_STREAM_ERROR' && error.http2ErrorCode === constants.NGHTTP2_REFUSED_STREAM
}

/** The stream is above a GOAWAY's last one, or its HEADERS frame (type 1) was never sent. */
export function isTurnedAway(error: Error): boolean {
  return /^HTTP\/2: "(GOAWAY" frame received|frameError" received - type 1,)/.test(error.message)
}

// The names and limits that both ends of the internal port agree on. docs/protocol.md describes them.

export const FORWARD_PATH = '/wow/internal/forward'
export const SIGNALS_PATH = '/wow/internal/signals'

export const JSON_TYPE = 'application/json'
export const LINES_TYPE = 'application/x-ndjson'

export const SERVICE_HEADER = 'wow-service'
export const CLOCK_HEADER = 'wow-clock'
/** In the response to a HEAD: the content types that the node accepts for signals. */
export const SIGNAL_TYPES_HEADER = 'wow-accept-signals'

/** The streams of a connection that forwards leave free for signals and probes. */
export const SPARE_STREAMS = 16
/** How many of the spare streams carry signals. Few, so that batches grow with the load. */
export const SIGNAL_STREAMS = 4
/** Every node reads a body of this length, however small its `maxBodyBytes`. */
export const MAX_SIGNAL_BATCH_BYTES = 32 * 1024
/** Keeps the request bodies under way within the 10 MB that Node.js allows a client's HTTP/2 session. */
export const MAX_STREAMS = 128
export const MAX_PIPELINE_DEPTH = 16_384

/** `Application/JSON; charset=utf-8` is `application/json`. */
export function mediaType(contentType: string): string {
  return contentType.split(';', 1)[0]!.trim().toLowerCase()
}

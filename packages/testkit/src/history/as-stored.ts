import { decodeEvents, encodeEvents } from '@wow/kernel'

/** As it would come back from the log. */
export function asStored(data: unknown): unknown {
  return decodeEvents(encodeEvents([{ type: '', data }]))[0]!.data
}

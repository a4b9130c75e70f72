import { systemClock } from '@wow/cluster-core'
import { nextTurn } from '@wow/cluster-core/internal'

const BYTES_PER_TURN = 256 * 1024
/** A body up to this size never waits behind larger ones. */
export const SMALL_BODY_BYTES = 4096

/**
 * Spreads large bodies over turns of the event loop. Parsing and checking one can take 100 ms, even if the node then
 * refuses it. Node.js serves all ready sockets before any timer, so a burst would keep the node from renewing its leases.
 */
export class ParsePacer {
  #bytes = 0
  #turn: Promise<void> | undefined

  async admit(bytes: number): Promise<void> {
    while (this.#bytes >= BYTES_PER_TURN) await (this.#turn ??= this.#startAnew())
    this.#bytes += bytes
  }

  async #startAnew(): Promise<void> {
    await nextTurn(systemClock)
    this.#bytes = 0
    this.#turn = undefined
  }
}

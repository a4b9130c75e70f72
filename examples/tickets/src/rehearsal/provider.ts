import { STATUS_CODES } from 'node:http'
import Fastify from 'fastify'

export interface Charge {
  readonly customer: string
  readonly cents: number
}

const DECLINE_EVERY = 10
const FAIL_EVERY = 37

/** A payment provider that has its customers' cards on file, and honours idempotency keys. */
export class MockProvider {
  /** The money that has moved. */
  readonly charges: Charge[] = []
  readonly counts = { declined: 0, failedAfterCharging: 0, repeated: 0 }
  /** Awaited after a charge, before the caller hears of it. */
  onCharged: () => unknown = () => {}
  readonly #statusByKey = new Map<string, number>()
  readonly #app = Fastify()

  /** Resolves with its URL. */
  listen(): Promise<string> {
    this.#app.post<{ Headers: { 'idempotency-key': string }; Body: Charge }>('/charges', async (request, reply) => {
      const status = await this.#charge(request.headers['idempotency-key'], request.body)
      return reply.code(status).send(STATUS_CODES[status])
    })
    return this.#app.listen({ host: '127.0.0.1', port: 0 })
  }

  async #charge(key: string, charge: Charge): Promise<number> {
    const known = this.#statusByKey.get(key)
    if (known !== undefined) {
      this.counts.repeated++
      return known
    }
    const declines = (this.#statusByKey.size + 1) % DECLINE_EVERY === 0
    this.#statusByKey.set(key, declines ? 402 : 201)
    if (declines) {
      this.counts.declined++
      return 402
    }
    const fails = this.charges.push(charge) % FAIL_EVERY === 0
    if (fails) this.counts.failedAfterCharging++
    await this.onCharged()
    return fails ? 500 : 201
  }
}

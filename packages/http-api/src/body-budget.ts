import { BUSY } from './problem.ts'
import { UserShares } from './user-shares.ts'

/** Roughly what `JSON.parse` allocates for each of these characters, if no two objects have the same keys. */
const BYTES_PER_MARK = Object.entries({ '{': 48, '[': 48, ':': 64, ',': 16 })

/** Limits the memory of the bodies of all open requests. A lone body is always admitted, so a large one is never stuck. */
export class BodyBudget {
  bytes = 0
  /** So one user's stalled uploads cannot keep out the posts of others. */
  readonly shares: UserShares<string | undefined>

  constructor(readonly maxBytes: number) {
    this.shares = new UserShares(maxBytes / 20)
  }
}

/** What one request holds of the budget. */
export class BodyClaim {
  #user: string | undefined
  #bytes = 0
  #isReleased = false

  constructor(private readonly budget: BodyBudget) {}

  /** Until this is called, the body counts for one unknown user, with all others that `authorize` is reading. */
  assignTo(user: string): void {
    this.budget.shares.add(this.#user, -this.#bytes)
    this.budget.shares.add(user, this.#bytes)
    this.#user = user
  }

  /** Throws a `Problem` if the budget has no room. */
  add(bytes: number): void {
    const { budget } = this
    const usage = { open: budget.bytes + bytes, max: budget.maxBytes }
    const hasRoom = usage.open <= usage.max && budget.shares.allows(this.#user, bytes, usage)
    if (this.#isReleased || (budget.bytes > this.#bytes && !hasRoom)) throw BUSY
    this.#count(bytes)
  }

  /** A read that `authorize` began and did not await may outlast the request. It can add nothing after this. */
  release(): void {
    this.#isReleased = true
    if (this.#bytes > 0) this.#count(-this.#bytes)
  }

  #count(bytes: number): void {
    this.#bytes += bytes
    this.budget.bytes += bytes
    this.budget.shares.add(this.#user, bytes)
  }
}

/** Estimated from the text, so that a refusal costs no parse. Marks within strings count too, which errs on the safe side. */
export function parsedBytesOf(json: string): number {
  let bytes = 2 * json.length
  for (const [mark, markBytes] of BYTES_PER_MARK)
    for (let at = json.indexOf(mark); at >= 0; at = json.indexOf(mark, at + 1)) bytes += markBytes
  return bytes
}

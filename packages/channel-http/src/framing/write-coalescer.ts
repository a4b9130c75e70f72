/** Writing before the tick ends lets the peer start on these lines while the next ones are made. */
const MAX_LINES = 32
/** Long lines go out alone, so that the stream's back-pressure is felt before the next one. */
const MAX_CHARACTERS = 64 * 1024

/** Joins the lines of one tick into few writes, with no timer. */
export class WriteCoalescer {
  #text = ''
  #lines = 0
  #isScheduled = false

  constructor(private readonly write: (text: string) => void) {}

  add(line: string): void {
    this.#text += `${line}\n`
    if (++this.#lines >= MAX_LINES || this.#text.length >= MAX_CHARACTERS) return this.flush()
    if (this.#isScheduled) return
    this.#isScheduled = true
    process.nextTick(this.#endTick)
  }

  flush(): void {
    if (this.#lines === 0) return
    const text = this.#text
    this.#text = ''
    this.#lines = 0
    this.write(text)
  }

  readonly #endTick = (): void => {
    this.#isScheduled = false
    this.flush()
  }
}

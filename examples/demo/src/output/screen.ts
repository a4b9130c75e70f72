const BAR_WIDTH = 30
const CLEAR_LINE = '\r\x1b[K'

export interface Output {
  readonly isTTY?: boolean
  readonly columns?: number
  write(text: string): unknown
}

export function count(value: number): string {
  return Math.round(value).toLocaleString('en-US')
}

/** Lines, with progress below them: a bar that is redrawn on a terminal, and a line for each tenth in a pipe. */
export class Screen {
  readonly #output: Output
  #bar = ''
  #shownStep = 0

  constructor(output: Output) {
    this.#output = output
  }

  line(text = ''): void {
    this.#output.write(`${this.#bar && CLEAR_LINE}${text}\n${this.#bar}`)
  }

  /** What a process printed, wrapped beside its name. */
  aside(name: string, text: string): void {
    const prefix = `  ${name} | `
    const width = Math.max((this.#output.columns || 100) - prefix.length - 1, 20)
    for (const part of text.match(new RegExp(`.{1,${width}}(?: |$)|\\S+ ?`, 'g')) ?? [])
      this.line(prefix + part.trimEnd())
  }

  progress(done: number, total: number): void {
    const { isTTY, columns } = this.#output
    const step = Math.floor((done * (isTTY ? 100 : 10)) / total)
    if (step === this.#shownStep) return
    this.#shownStep = step
    const bar = '#'.repeat(Math.floor((done * BAR_WIDTH) / total)).padEnd(BAR_WIDTH, '.')
    const text = `  [${bar}] ${count(done)} of ${count(total)}`
    if (isTTY && done < total) {
      // A bar that wraps could not be cleared.
      this.#bar = text.slice(0, (columns || 80) - 1)
      this.#output.write(CLEAR_LINE + this.#bar)
    } else {
      this.endProgress()
      this.line(text)
    }
  }

  endProgress(): void {
    if (this.#bar !== '') this.#output.write(CLEAR_LINE)
    this.#bar = ''
  }
}

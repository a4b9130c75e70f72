import { Buffer } from 'node:buffer'

const MAX_RUN = 512

/** Ids in the order of their UTF-8 bytes. New ids are sorted in by the next listing. */
export class SortedIds {
  /** Short sorted runs, so that an insertion moves few ids. Only the last run may be empty. */
  readonly #runs: Buffer[][] = [[]]
  readonly #unplaced: string[] = []

  add(newId: string): void {
    this.#unplaced.push(newId)
  }

  after(afterId: string, maxIds: number): string[] {
    for (const id of this.#unplaced.splice(0)) this.#place(Buffer.from(id))
    const ids: string[] = []
    let [run, index] = this.#firstAfter(Buffer.from(afterId))
    for (; run < this.#runs.length && ids.length < maxIds; run++, index = 0) {
      ids.push(...this.#runs[run]!.slice(index, index + maxIds - ids.length).map(String))
    }
    return ids
  }

  #place(id: Buffer): void {
    const [run, index] = this.#firstAfter(id)
    const ids = this.#runs[run]!
    ids.splice(index, 0, id)
    if (ids.length > MAX_RUN) this.#runs.splice(run + 1, 0, ids.splice(MAX_RUN / 2))
  }

  #firstAfter(id: Buffer): [run: number, index: number] {
    const run = firstWhere(this.#runs.length - 1, (at) => this.#runs[at]!.at(-1)!.compare(id) > 0)
    const ids = this.#runs[run]!
    return [run, firstWhere(ids.length, (at) => ids[at]!.compare(id) > 0)]
  }
}

/** Binary search for the first index that passes, or `end` if none does. All later indexes must pass too. */
function firstWhere(end: number, passes: (index: number) => boolean): number {
  let start = 0
  while (start < end) {
    const middle = (start + end) >>> 1
    if (passes(middle)) end = middle
    else start = middle + 1
  }
  return end
}

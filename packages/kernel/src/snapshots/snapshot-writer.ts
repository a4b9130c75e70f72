import { errorText, nextTurn, type JsonLimits, type Reporter } from '@wow/cluster-core/toolkit'
import type { EventLog, Stream } from '../event-log.ts'
import type { AggregateType } from '../kernel-parts.ts'
import type { LogCalls } from '../log/log-calls.ts'
import type { Head } from '../state/head.ts'
import { encodeSnapshot } from './snapshot-text.ts'

export const MIN_SNAPSHOT_GAP = 512
/** A snapshot costs about as much as one row for each so many bytes of its state. */
const STATE_BYTES_PER_ROW = 256
const MAX_WAITING = 256
const MAX_WAITING_BYTES = 64 * 1024 * 1024

interface Due {
  readonly type: AggregateType
  readonly stream: Stream
  readonly head: Head
}

/** Saves committed states in the background, one at a time. No command waits for it, and none fails with it. */
export class SnapshotWriter {
  readonly #waiting = new Map<string, Due>()
  #waitingBytes = 0
  #writing: Promise<void> | undefined

  constructor(
    private readonly log: EventLog,
    private readonly parts: { readonly calls: LogCalls; readonly reporter: Reporter; readonly limits: JsonLimits },
  ) {}

  /** A snapshot is due whenever a state passes a multiple of its gap, so nobody need remember the last one. */
  consider(due: Due, fromPosition: number): void {
    const { stream, head } = due
    const gap = 2 ** Math.ceil(Math.log2(Math.max(MIN_SNAPSHOT_GAP, head.bytes / STATE_BYTES_PER_ROW)))
    if (Math.floor(head.position / gap) === Math.floor(fromPosition / gap)) return
    const key = `${stream.context}\0${stream.aggregate}\0${stream.id}`
    this.#forget(key)
    // One that is dropped here falls due again at its next load.
    if (this.#waiting.size >= MAX_WAITING || this.#waitingBytes >= MAX_WAITING_BYTES) return
    this.#waiting.set(key, due)
    this.#waitingBytes += head.bytes
    this.#writing ??= this.#writeAll()
  }

  /** For a snapshot of a row that the log has lost. Left alone, it would keep out those of earlier positions. */
  async discard(stream: Stream): Promise<void> {
    const nothing = { tag: 'discarded', position: 0, version: 0, state: 'null' }
    await this.parts.calls.make('discard a snapshot', () => this.log.saveSnapshot(stream, nothing)).catch(() => {})
  }

  /** Saves what is due until the given time, and drops the rest. */
  async flush(until: number): Promise<void> {
    if (this.#writing) await this.parts.calls.deadlines.within(until, this.#writing)
    this.#forgetAll()
  }

  async #writeAll(): Promise<void> {
    // The answers to the commands that made this state go first.
    await nextTurn(this.parts.calls.deadlines.clock)
    try {
      for (const [key, due] of this.#waiting) {
        this.#forget(key)
        await this.#write(due)
      }
    } catch {
      // The failure has been reported, and a store in trouble is spared the rest.
      this.#forgetAll()
    }
    this.#writing = undefined
  }

  async #write({ type, stream, head }: Due): Promise<void> {
    const { calls, reporter, limits } = this.parts
    let state: string
    try {
      state = encodeSnapshot(head, limits)
    } catch (error) {
      const message = `A state of ${type.label} gets no snapshot, so its loads replay more: ${errorText(error)}`
      return reporter.notify({ level: 'warn', kind: 'snapshot-skipped', subject: type.label, message })
    }
    const snapshot = { tag: type.snapshotTag!, position: head.position, version: head.version, state }
    await calls.make('save a snapshot', () => this.log.saveSnapshot(stream, snapshot))
  }

  #forgetAll(): void {
    this.#waiting.clear()
    this.#waitingBytes = 0
  }

  #forget(key: string): void {
    this.#waitingBytes -= this.#waiting.get(key)?.head.bytes ?? 0
    this.#waiting.delete(key)
  }
}

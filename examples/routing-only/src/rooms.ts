import type { Command, Outcome } from '@wow/cluster-core'
import { z } from 'zod'

const KEPT_MESSAGES = 100
const MAX_ROOMS_PER_PARTITION = 100

const post = z.strictObject({ from: z.string().min(1).max(50), text: z.string().min(1).max(2000) })

export interface Message extends z.output<typeof post> {
  readonly requestId: string
}

/** The rooms that one node owns. They live in its memory, so a room that moves to another node starts empty. */
export class Rooms {
  readonly #byPartition = new Map<number, Map<string, Message[]>>()

  /** Both commands answer with the room's latest messages. */
  execute(command: Command, partition: number): Outcome<Message[]> {
    const rooms = this.#byPartition.get(partition) ?? new Map<string, Message[]>()
    const messages = rooms.get(command.id) ?? []
    if (command.type === 'history') return { status: 'committed', value: messages }
    if (command.type !== 'post') return invalid('A room has the commands "post" and "history"')

    const { data, error } = post.safeParse(command.body)
    if (error) return invalid(z.prettifyError(error))
    // Routing alone does not deduplicate: recognising a retry is the executor's job.
    const { requestId } = command
    if (messages.some((message) => message.requestId === requestId)) return { status: 'committed', value: messages }
    if (messages.length === 0 && rooms.size >= MAX_ROOMS_PER_PARTITION) {
      return { status: 'rejected', code: 'too-many-rooms', message: 'There is no space for a new room of this name' }
    }

    const latest = [...messages, { ...data, requestId }].slice(-KEPT_MESSAGES)
    this.#byPartition.set(partition, rooms.set(command.id, latest))
    return { status: 'committed', value: latest }
  }

  forget(partition: number): void {
    this.#byPartition.delete(partition)
  }
}

function invalid(message: string): Outcome<never> {
  return { status: 'rejected', code: 'INVALID', message }
}

// What nodes tell each other about new rows and waits. Any of it may be lost: the checkpoints say the same, only later.
import { z } from 'zod'

export const MAX_WAITED_SUBSCRIPTIONS = 16

/** A forward's `wait`: whom to tell, of what, and for how long. */
export const waitRequestSchema = z.object({
  node: z.string(),
  wait: z.int(),
  subscriptions: z.array(z.string()).max(MAX_WAITED_SUBSCRIPTIONS),
  timeoutMs: z.number(),
})

/** `handled: false` says only that the checkpoints are worth a look, since the sender may not know of a resume. */
const handledSchema = z.object({
  kind: z.literal('handled'),
  node: z.string(),
  wait: z.int(),
  subscription: z.string(),
  handled: z.boolean(),
})

const rowSchema = z.object({
  aggregate: z.string(),
  id: z.string(),
  offset: z.int(),
  order: z.int(),
  position: z.int(),
  token: z.int(),
  version: z.int(),
  kind: z.string(),
  revision: z.int(),
  requestId: z.string(),
  time: z.int(),
  events: z.string().nullable(),
  meta: z.string().nullable(),
  trace: z.string().nullable(),
})

/** From the node that has committed a waited command, to the one that runs a subscription for it. */
const watchSchema = waitRequestSchema.omit({ subscriptions: true }).extend({
  kind: z.literal('watch'),
  subscription: z.string(),
  context: z.string(),
  aggregate: z.string(),
  place: z.object({ id: z.string(), partition: z.int(), position: z.int(), offset: z.int() }),
  /** It saves a read, where the store has a shortcut. */
  row: rowSchema.optional(),
})

/** From a node that has committed rows, to those that run subscriptions for them. */
const appendedSchema = z.object({
  kind: z.literal('appended'),
  context: z.string(),
  /** These two are set if an aggregate was erased, so that what is kept of it in memory goes. */
  partition: z.int().optional(),
  erased: z.object({ aggregate: z.string(), id: z.string() }).optional(),
})

export const signalSchema = z.discriminatedUnion('kind', [handledSchema, watchSchema, appendedSchema])

export type Handled = z.output<typeof handledSchema>
export type WatchSignal = z.output<typeof watchSchema>
export type Appended = z.output<typeof appendedSchema>

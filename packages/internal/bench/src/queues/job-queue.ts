// What the benchmarks need of a job queue. Each module in `QUEUES` exports an `open` of the type `OpenQueue`.

export interface Job<Data> {
  readonly data: Data
  /** Default: at once. */
  readonly dueAt?: Date
}

export interface JobQueue<Data> {
  /** Resolves once the jobs are durable. */
  add(jobs: readonly Job<Data>[]): Promise<void>
  /** Starts the workers. The returned function stops them. */
  work(handle: (data: Data) => Promise<void>): Promise<() => Promise<void>>
  /** Whether the queue has stored the completion of every job. */
  isEmpty(): Promise<boolean>
  close(): Promise<void>
}

export interface QueueSetup {
  /** A PostgreSQL URL. */
  readonly database: string
  /** On loopback. Set for a queue that needs Redis. */
  readonly redisPort?: number | undefined
  /** How often to look for due jobs, for a queue that polls. Default: the queue's own. */
  readonly pollMs?: number | undefined
}

export type OpenQueue = <Data extends object>(setup: QueueSetup) => Promise<JobQueue<Data>>

const peer = (file: string): string => new URL(`../../peers/src/${file}`, import.meta.url).href

export interface QueueKind {
  readonly name: string
  readonly module: string
  readonly needsRedis?: boolean
  /** Whether it finds due jobs by polling, and so heeds `pollMs`. */
  readonly polls?: boolean
}

export const QUEUES: readonly QueueKind[] = [
  { name: 'pg-boss', module: peer('queue-pg-boss.ts'), polls: true },
  { name: 'graphile-worker', module: peer('queue-graphile-worker.ts'), polls: true },
  { name: 'BullMQ', module: peer('queue-bullmq.ts'), needsRedis: true },
]

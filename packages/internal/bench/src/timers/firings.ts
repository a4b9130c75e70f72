/** Milliseconds since 1970, with their fractions. */
function preciseNow(): number {
  return performance.timeOrigin + performance.now()
}

/** How late the jobs of one round ran. Every contender reports the same two moments. */
export class Firings {
  /** Until a job's handler, or a timer's decide, starts. */
  readonly startLateMs: number[] = []
  /** Until the process hears from the database that the deposit has committed. */
  readonly commitLateMs: number[] = []
  /** How many started before their time. The database is on this machine, and so has the same clock. */
  early = 0

  noteStart(dueAt: number): void {
    if (Date.now() < dueAt) this.early++
    this.startLateMs.push(preciseNow() - dueAt)
  }

  noteCommit(dueAt: number): void {
    this.commitLateMs.push(preciseNow() - dueAt)
  }
}

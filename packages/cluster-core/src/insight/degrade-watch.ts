import type { Clock } from '../ports/clock.ts'
import type { Notice } from '../ports/observer.ts'
import type { DegradeReason } from '../status.ts'

const WINDOW_MS = 5000
/** A hand-off degrades a few commands, which is no cause for alarm. */
const MANY = 50
const LARGE_SHARE = 0.1

const ADVICE: Record<DegradeReason, string> = {
  'no-owner':
    'their partitions had no owner. Unless a node has just crashed, check that all nodes reach the lease store',
  'peer-full': 'too many forwards were open. Raise maxInFlightPerPeer, or look at why the owner is slow',
  unreachable:
    'their owner could not be reached. Unless it has just crashed, check its advertised address and the firewall',
  unsent:
    'they could not be sent. Unless their owner has just crashed, check the network, and that all nodes have the same secret',
  refused:
    'their owner refused them. Finish the deploy that is under way, and check that all nodes reach the lease store and have the same size limits',
  'read-unanswered': 'their owner did not answer. Look at its load',
  substitute:
    'their callers could not have the owner run them. Finish the deploy that is under way, or check that clients reach the owner and that all nodes reach the lease store',
}

/** Counts the commands that did not reach an owner, and warns when there are many. */
export class DegradeWatch {
  readonly counts: Partial<Record<DegradeReason, number>> = {}
  #window = { since: -Infinity, degraded: 0, reachedBefore: 0 }

  constructor(
    private readonly clock: Clock,
    private readonly notify: (notice: Notice) => void,
    /** How many commands have reached an owner so far. */
    private readonly reachedOwner: () => number,
  ) {}

  add(reason: DegradeReason): void {
    const now = this.clock.now()
    this.counts[reason] = (this.counts[reason] ?? 0) + 1
    if (now - this.#window.since > WINDOW_MS)
      this.#window = { since: now, degraded: 0, reachedBefore: this.reachedOwner() }
    const degraded = ++this.#window.degraded
    if (degraded % MANY !== 0) return
    const all = degraded + this.reachedOwner() - this.#window.reachedBefore
    if (degraded < LARGE_SHARE * all) return
    const message = `${degraded} of the last ${all} commands did not reach an owner, since ${ADVICE[reason]}.`
    this.notify({ level: 'warn', kind: 'much-degrading', message })
  }
}

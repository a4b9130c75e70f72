import type { Clock } from '@wow/cluster-core'
import type { Append, EventLog, FindRequest, LoadRequest, OptionalPorts } from '@wow/kernel'
import type { VirtualProcess } from '@wow/testkit'
import { failBeforeCommit, StoreSpy } from '../../testing/store-faults.ts'

type PortMethod = { [Name in keyof OptionalPorts]: `${Name}.${keyof OptionalPorts[Name] & string}` }
type Method = 'open' | 'append' | 'load' | 'find' | 'close' | PortMethod[keyof OptionalPorts]

/** What one node has asked of the log. */
export class LogSpy extends StoreSpy<EventLog, Method> {
  /** Copies, so that a test sees each batch as it was sent. */
  readonly appends: (readonly Append[])[] = []
  isOpen = false

  constructor(log: EventLog, clock: Clock, process: VirtualProcess) {
    super(log, clock, process)
    this.inject('open', (proceed) => proceed().then(() => void (this.isOpen = true)))
    this.inject('close', (proceed) => ((this.isOpen = false), proceed()))
    this.inject('append', (proceed) => {
      const batch = this.#requestsOf<Append>('append').at(-1)!
      this.appends.push(
        batch.map(({ stream, previousToken, rows }) => structuredClone({ stream, previousToken, rows })),
      )
      return proceed()
    })
  }

  get loads(): LoadRequest[][] {
    return this.#requestsOf('load')
  }

  get finds(): FindRequest[][] {
    return this.#requestsOf('find')
  }

  /** Every append fails with an unknown outcome, until `heal` or `commit`. `commit` lets the first take effect after all. */
  commitLate(): { heal(): void; commit(): Promise<unknown> } {
    const lost: (() => Promise<unknown>)[] = []
    const heal = this.inject('append', (proceed) => (lost.push(proceed), failBeforeCommit(proceed)))
    return { heal, commit: () => (heal(), lost[0]!()) }
  }

  forgetCalls(): void {
    this.calls.length = this.appends.length = 0
  }

  #requestsOf<Request>(method: Method): Request[][] {
    return this.calls.filter((call) => call.method === method).map(({ args }) => args[0] as Request[])
  }
}

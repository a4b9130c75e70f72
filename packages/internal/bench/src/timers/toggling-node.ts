// A node that takes deposits, which may each set their account's timer or cancel it in turn.
import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { Deposits } from '../durable/deposits.ts'
import { check, type DurableConfig } from '../durable/work.ts'
import { openStore, untilSharing } from '../durable/wow.ts'
import type { Participant } from '../harness/participant.ts'
import { defineTimerAccount } from './account.ts'

export interface TogglingConfig extends DurableConfig {
  readonly toggles: boolean
}

export async function start(config: TogglingConfig): Promise<Participant> {
  const account = defineTimerAccount()
  const { store, countRows, end } = await openStore(config.database)
  const node = await createNode({ service: 'bench', aggregates: [account], store, channel: httpChannel() })
  const deposits = new Deposits(config)
  const type = config.toggles ? 'depositAndToggle' : 'deposit'

  /** Throws unless the account has a timer exactly if its last deposit set one. */
  async function checkedBalanceOf(id: string): Promise<number> {
    const ref = node.ref(account, id)
    const [{ state }, timers] = await Promise.all([ref.read(), ref.timers()])
    check(timers.length === (config.toggles ? state.deposits % 2 : 0), { id, state, timers })
    return state.balance
  }

  return {
    ready: () => untilSharing(node, config.processes),
    async operation() {
      const { id, requestId, body } = deposits.next()
      const result = await node.ref(account, id).send(type, body, { requestId })
      check(result.status === 'committed' && !result.duplicate, result)
    },
    effects: () => (config.index === 0 ? countRows() : 0),
    tally: () => deposits.tally(checkedBalanceOf),
    stop: () => node.stop().then(end),
  }
}

import { defineAggregate, reject } from '@wow/kernel'
import { askElsewhere, depositSchema } from './work.ts'

const ENTRY_BYTES = 50

export type Account = ReturnType<typeof defineAccount>

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- inferring this type is the point of defineAggregate
export function defineAccount(stateBytes: number, snapshotVersion?: number) {
  const entries = Array.from({ length: stateBytes / ENTRY_BYTES }, (_, number) => ({
    number,
    text: 'an entry of the ledger',
  }))
  return defineAggregate({
    context: 'bank',
    name: 'account',
    snapshotVersion,
    initialState: () => ({ balance: 0, entries }),
    commands: { deposit: depositSchema, io: depositSchema, overdraw: depositSchema },
    events: { deposited: depositSchema },
    evolve: (state, { data }) => ({ ...state, balance: state.balance + data.amount }),
    decide: {
      deposit: (_state, data) => [{ type: 'deposited', data }],
      io: { io: (_state, data) => askElsewhere().then(() => [{ type: 'deposited' as const, data }]) },
      overdraw: ({ balance }, data) => (data.amount > balance ? reject('insufficient-funds') : []),
    },
  })
}

import { Executor } from '../../../../../kernel/dist/commands/executor.js'
import { History } from '../../../../../kernel/dist/state/history.js'
import type { PlantedFaults } from '../planted-fault.ts'
import { wrapMethod } from '../wrap.ts'

export const READ_FAULTS: PlantedFaults = {
  'read from the cache without asking the log': {
    patchKernel() {
      // A read asks for its refresh before `execute` returns.
      let isReading = false
      wrapMethod(Executor, 'execute', (execute) => (command, context) => {
        isReading = command.kind === 'read'
        const outcome = execute(command, context)
        isReading = false
        return outcome
      })
      wrapMethod(
        History,
        'refresh',
        (refresh, { head }) =>
          () =>
            isReading && head ? Promise.resolve(head) : refresh(),
      )
    },
    showsAs: ['out-of-order'],
  },
  'give the latest state for a past version': {
    ref: (ref) => ({
      async read(options) {
        if (options?.version === undefined) return ref.read(options)
        const [past, latest] = await Promise.all([ref.read(options), ref.read({ ...options, version: undefined })])
        return past.erased || latest.erased ? past : { ...past, state: latest.state }
      },
    }),
    showsAs: ['wrong-read'],
  },
  'find no outcome for a rejection': {
    ref: (ref) => ({
      async outcome(requestId) {
        const found = await ref.outcome(requestId)
        return found.status === 'rejected' ? { status: 'not-found', requestId, message: 'Not found' } : found
      },
    }),
    showsAs: ['wrong-look-up'],
  },
  'start a history one row late': {
    ref: (ref) => ({ history: (options) => ref.history({ ...options, after: (options?.after ?? 0) + 1 }) }),
    showsAs: ['wrong-look-up'],
  },
}

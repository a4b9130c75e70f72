import type { PlantedFaults } from '../planted-fault.ts'
import { changeSetAside } from './changes.ts'

const NEVER_ROUTED = 'never-routed'

export const WAIT_FAULTS: PlantedFaults = {
  'end a wait without a look at what is set aside': {
    ownLog: (log) => changeSetAside(log, (setAside, { ids }) => (ids ? [] : setAside)),
    showsAs: ['early-wait'],
  },
  'report an aggregate that is being retried as parked': {
    ownLog: (log) =>
      changeSetAside(log, (setAside, { ids }) =>
        ids ? setAside.map((entry) => ({ ...entry, parked: true })) : setAside,
      ),
    showsAs: ['not-parked'],
  },
  'report a commit as unknown when its wait fails': {
    ref: (ref) => ({
      async send(...args) {
        const result = await ref.send(...args)
        if (result.status !== 'committed' || result.handled !== false) return result
        return { status: 'unknown', code: 'UNKNOWN', requestId: result.requestId, message: 'The wait failed' }
      },
    }),
    showsAs: ['other-answer'],
  },
  'leak a wait': {
    // Beside each wait the node opens a second one, which stays open because its command is never routed.
    ref: (ref, role) => ({
      send(type, ...[body, options]) {
        if (role === 'node' && options?.waitFor) void ref.send(type, body, { ...options, requestId: NEVER_ROUTED })
        return ref.send(type, body, options)
      },
    }),
    cluster: (cluster) => ({
      route: (command, ...rest) =>
        command.requestId === NEVER_ROUTED ? new Promise(() => {}) : cluster.route(command, ...rest),
    }),
    showsAs: ['left-over'],
  },
}

import { ChannelRig, type ChannelMaker } from './channel/channel-rig.ts'
import { deliveryChecks } from './channel/delivery-checks.ts'
import { reservationChecks } from './channel/reservation-checks.ts'
import { signalChecks } from './channel/signal-checks.ts'
import { registerChecks, type AdapterFactory } from './checks.ts'

/** Registers the tests that every `ClusterChannel` must pass. */
export function clusterChannelContract(name: string, create: AdapterFactory<ChannelMaker>): void {
  const checks = { ...deliveryChecks, ...reservationChecks, ...signalChecks }
  registerChecks(`${name} as a ClusterChannel`, checks, async () => new ChannelRig(await create()))
}

// The module `bank`, except that its node also has the alarms.
import type { SendResult, WowNode } from '@wow/kernel'
import * as bank from 'bank'
import { alarm, type AlarmCommand } from '../timers/alarm.ts'

export * from 'bank'

let node: WowNode

export const bankNode: typeof bank.bankNode = async (database, options) => {
  const withAlarms = { ...options, aggregates: [bank.account, alarm] }
  node = await bank.bankNode(database, withAlarms)
  return node
}

export function sendToAlarm({ id, type, body, requestId }: AlarmCommand): Promise<SendResult> {
  return node.ref(alarm, id).send(type, body, { requestId })
}

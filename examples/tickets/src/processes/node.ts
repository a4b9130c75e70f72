import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { buyer } from '../buyer.ts'
import { mailingList } from '../mailing-list.ts'
import { payments } from '../payments.ts'
import { reportToParent, setup } from './child.ts'
import { showAt } from './revisions.ts'

const show = showAt(setup.revision)
const node = await createNode({
  service: 'tickets',
  aggregates: [show, buyer],
  subscriptions: [payments(show, setup.providerUrl), mailingList],
  store: sqliteStore(setup.file),
  channel: httpChannel(),
})
process.once('SIGTERM', () => node.stop().then(() => process.exit()))
reportToParent(() => node.status())

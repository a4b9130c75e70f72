import { httpChannel } from '@wow/channel-http'
import { createClient } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { ticketsApp } from '../app.ts'
import { buyer } from '../buyer.ts'
import { mailingList } from '../mailing-list.ts'
import { reportToParent, setup } from './child.ts'
import { showAt } from './revisions.ts'

const show = showAt(setup.revision)
const client = await createClient({
  service: 'tickets',
  aggregates: [show, buyer],
  subscriptions: [mailingList],
  store: sqliteStore(setup.file),
  channel: httpChannel(),
})
const url = await ticketsApp(client, show).listen({ host: '127.0.0.1', port: 0 })
reportToParent(() => url)

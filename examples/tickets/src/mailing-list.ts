import type { DatabaseSync } from 'node:sqlite'
import { defineSubscription } from '@wow/kernel'
import { buyer } from './buyer.ts'

export const CREATE_MAILING_LIST =
  'CREATE TABLE IF NOT EXISTS mailing_list (id TEXT PRIMARY KEY, name TEXT, email TEXT)'

/** A read model. It holds copies of personal data, so it must follow erasures. */
export const mailingList = defineSubscription({
  name: 'mailing-list',
  aggregate: buyer,
  from: 'start',
  handle: (events, { transaction }) =>
    transaction((db: DatabaseSync) => {
      const put = db.prepare('INSERT OR REPLACE INTO mailing_list VALUES (?, ?, ?)')
      for (const { id, data } of events) put.run(id, data.name, data.email)
    }),
  onErased: (id, { transaction }) =>
    transaction((db: DatabaseSync) => db.prepare('DELETE FROM mailing_list WHERE id = ?').run(id)),
})

// Reads the alarms' rows with plain SQL, so that the check of timers depends on neither the kernel nor the store's code.
import { setTimeout as sleep } from 'node:timers/promises'
import { openPool } from 'bank'
import type { SchemaLocation } from 'demo'
import { alarm } from './alarm.ts'
import { checkTimers, type AlarmRow, type TimerCheck } from './check-timers.ts'

const FIRING_LIMIT_MS = 30_000
const POLL_MS = 250
/** Nodes read the due timers once a second, so by then a cancelled one has had its chance to fire. */
const GRACE_MS = 1500

/** A row's own time cannot show an early firing: it is by a node's clock, and the kernel raises it to the due time. */
export async function addInsertTimes(location: SchemaLocation): Promise<void> {
  const column = 'logged_at timestamptz DEFAULT clock_timestamp()'
  await query(location, `ALTER TABLE ${location.schema}.wow_log ADD COLUMN ${column}`)
}

/** Waits until the last due time is well past, and then until no timer is pending or the time for that is over. */
export async function checkTimersWhenDone(location: SchemaLocation, signal: AbortSignal): Promise<TimerCheck> {
  const deadline = performance.now() + FIRING_LIMIT_MS
  for (;;) {
    const readAt = Date.now()
    const rows = await readAlarmRows(location)
    const check = checkTimers(rows)
    const arePast = rows.every(({ event }) => event.type !== 'set' || event.data.dueAt + GRACE_MS < readAt)
    if ((arePast && check.counts.pending === 0) || performance.now() > deadline) return check
    await sleep(POLL_MS, undefined, { signal })
  }
}

function readAlarmRows(location: SchemaLocation): Promise<AlarmRow[]> {
  const { schema } = location
  return query(
    location,
    `SELECT id, partition, events::json -> 0 AS event, floor(extract(epoch FROM logged_at) * 1000)::float8 AS "loggedAt"
     FROM ${schema}.wow_log JOIN ${schema}.wow_log_types USING (type_key)
     WHERE aggregate = '${alarm.name}' ORDER BY id, position`,
  )
}

/** On a new connection, since a fault may have broken an earlier one. */
async function query<Row>({ url }: SchemaLocation, text: string): Promise<Row[]> {
  const pool = openPool(url)
  return (await pool.query(text).finally(() => pool.end())).rows
}

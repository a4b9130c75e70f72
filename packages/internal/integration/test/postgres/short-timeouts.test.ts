import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { expect, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'
import { forSuite, newPool, PATIENT, sql, stallInserts, suite, uniqueName } from './testing/database.ts'
import { startNode } from './testing/nodes.ts'
import { PERSISTENT } from './testing/requests.ts'

suite('a node whose storeTimeoutMs is below the queryTimeoutMs of PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  test('calls an append that outlasts it unknown, and a resend commits the command once', async () => {
    const schema = uniqueName()
    const { aggregate } = testAccount()
    const store = postgresStore(newPool(server().url), { ...PATIENT, schema })
    const node = await startNode({ aggregates: [aggregate], store, storeTimeoutMs: 1500 })
    const deposit = (requestId: string, options: object) =>
      node.ref(aggregate, 'alice').send('deposit', { amount: 1 }, { requestId, ...options })
    await deposit('first', PERSISTENT)
    const release = await stallInserts(server().url, schema, { timing: 'DEFERRED' })
    expect(await deposit('late', { timeoutMs: 2000, retry: false })).toMatchObject({ status: 'unknown' })
    await release()
    expect(await deposit('late', PERSISTENT)).toMatchObject({ status: 'committed', duplicate: true, version: 2 })
    expect(await sql(server().url, `SELECT request_id FROM ${schema}.wow_log ORDER BY 1`)).toEqual(['first', 'late'])
  })
})

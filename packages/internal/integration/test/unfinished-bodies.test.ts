import { connect } from 'node:http2'
import { memoryStore } from '@wow/store-memory'
import { expect, onTestFinished, test } from 'vitest'
import { join } from './testing/socket-node.ts'

test("a node's maxInFlightBytes bounds the bodies that are still arriving", async () => {
  const { cluster } = await join({ leases: memoryStore().leases, maxInFlightBytes: 15_000 }, { secret: 's3cret' })
  const session = connect(`http://${cluster.status().members[0]!.address}`)
  onTestFinished(() => session.destroy())
  const headers = { ':method': 'POST', ':path': '/wow/internal/forward', 'content-type': 'application/json' }
  const replies: unknown[] = []
  for (let count = 0; count < 2; count++) {
    const stream = session.request({ ...headers, 'wow-service': 'chat', authorization: 'Bearer s3cret' })
    stream.on('data', (chunk) => replies.push(JSON.parse(String(chunk)))).write(' '.repeat(10_000))
  }
  await expect.poll(() => replies).toMatchObject([{ refused: 'BUSY' }])
})

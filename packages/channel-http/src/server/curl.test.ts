import { execFile, spawnSync } from 'node:child_process'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { committed, listeningNode } from '../testing/nodes.ts'
import { forwardText } from '../testing/raw-client.ts'

const hasCurl = /\bHTTP2\b/.test(String(spawnSync('curl', ['--version']).stdout))

/** Gives the body and then, on a line of its own, the status. */
async function post(type: string, body: string, secret = 's3cret') {
  const { address } = await listeningNode({ secret: 's3cret' })
  const headers = ['Wow-Service: bank', `Authorization: Bearer ${secret}`, `Content-Type: ${type}`]
  const { stdout } = await promisify(execFile)('curl', [
    ...'--http2-prior-knowledge --silent --show-error --max-time 20 --noproxy *'.split(' '),
    ...headers.flatMap((header) => ['--header', header]),
    '--write-out',
    '\n%{http_code}',
    '--data-binary',
    body,
    `http://${address}/wow/internal/forward`,
  ])
  return stdout.split(/\n+/)
}

describe.skipIf(!hasCurl)('curl (skipped where it is absent or has no HTTP/2)', () => {
  test('forwards a command', async () => {
    const output = await post('application/json', forwardText(undefined, 'a', 5))
    expect(output).toEqual([JSON.stringify(committed('a', 5)), '200'])
  })

  test('sends a pipeline', async () => {
    const output = await post('application/x-ndjson', `${forwardText(1, 'a')}\n${forwardText(2, 'b')}`)
    const replies = [
      { seq: 1, ...committed('a') },
      { seq: 2, ...committed('b') },
    ]
    expect(output).toEqual([...replies.map((reply) => JSON.stringify(reply)), '200'])
  })

  test('is told what is wrong with its request', async () => {
    expect(await post('application/json', '{}')).toEqual(['Not a forward: timeoutMs must be a number', '400'])
    expect(await post('application/json', '{}', 'wrong')).toEqual(['The bearer token is missing or wrong', '401'])
    expect(await post('text/plain', 'x'.repeat(100_000))).toEqual([expect.stringContaining('Content-Type'), '415'])
  })
})

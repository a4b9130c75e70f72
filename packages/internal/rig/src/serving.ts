import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import type { Exit, Program } from './keeper.ts'
import type { Sandbox } from './sandbox.ts'

const START_LIMIT_MS = 60_000
const POLL_MS = 20

/** Starts a server, and resolves once it has answered a query at `url`. */
export async function startServing(sandbox: Sandbox, program: Program, url: string): Promise<void> {
  let exit: Exit | undefined
  void sandbox.start(program).then((ended) => (exit = ended))
  const deadline = performance.now() + START_LIMIT_MS
  for (;;) {
    const failure = await probe(url)
    if (failure === undefined) return
    if (exit) throw new Error(`${program.path} ended as it started:\n${exit.output}`)
    if (performance.now() > deadline) throw new Error(`${program.path} does not answer: ${failure.message}`)
    await sleep(POLL_MS)
  }
}

async function probe(connectionString: string): Promise<Error | undefined> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 5000, query_timeout: 5000 })
  client.on('error', () => {})
  try {
    await client.connect()
    await client.query('select')
    return undefined
  } catch (error) {
    return error as Error
  } finally {
    await client.end()
  }
}

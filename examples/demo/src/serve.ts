import { partitionOf } from '@wow/cluster-core'
import { account } from 'bank'
import { runLightLoad } from './load/light-load.ts'
import type { BankProcess } from './processes/bank-process.ts'
import type { Stage } from './stage.ts'
import { PARTITIONS, SERVICE } from './store.ts'

const ALICE = { context: account.context, aggregate: account.name, id: 'alice' }

/** Prints requests to try, keeps a light load running, and resolves when no process is left. */
export async function serve({ cluster, secret, screen, signal }: Stage, consoleUrl: string): Promise<void> {
  const processes = cluster.live
  const [first, second, third] = processes.map(({ addresses }) => `${addresses!.url}/accounts/${ALICE.id}`)
  const owner = await ownerOfAlice(processes)
  const forward = {
    timeoutMs: 2000,
    command: { ...ALICE, type: 'deposit', requestId: 'by-hand-1', body: { amount: 25 } },
  }
  // Bodies end without a line break, which would run into the next prompt.
  const curl = `curl -w '\\n'`

  screen.line(`
# Deposit through one node.
${curl} ${first}/deposit -H 'Idempotency-Key: pay-1' --json '{"amount":100}'

# Repeat it through another: the same answer, and no second deposit.
${curl} ${second}/deposit -H 'Idempotency-Key: pay-1' --json '{"amount":100}'

# Withdraw too much.
${curl} ${third}/withdraw -H 'Idempotency-Key: rent-1' --json '{"amount":900}'

# Forward a deposit as a node would, to the internal port of ${owner.name}, which owns the account.
${curl} --http2-prior-knowledge http://${owner.addresses!.address}/wow/internal/forward \\
  -H 'Wow-Service: ${SERVICE}' -H 'Authorization: Bearer ${secret}' \\
  -H 'Content-Type: application/json' \\
  -d '${JSON.stringify(forward)}'

# Read the balance. The other nodes still answer after kill -9 ${owner.pid}, which ends the owner.
${curl} ${processes.find((process) => process !== owner)!.addresses!.url}/accounts/${ALICE.id}

Console: ${consoleUrl}
A light load is running. Find the id ${ALICE.id} with the request id pay-1 there, or kill a node and watch.

Ctrl-C stops the cluster and deletes its data.`)
  const load = runLightLoad({ targets: () => cluster.live, signal })
  await Promise.race([load, Promise.all(processes.map((process) => process.ended))])
}

async function ownerOfAlice(processes: readonly BankProcess[]): Promise<BankProcess> {
  for (const process of processes) {
    const status = await process.call('status')
    if (status?.held[ALICE.context]?.includes(partitionOf(ALICE, PARTITIONS))) return process
  }
  throw new Error(`No node owns the account ${ALICE.id}`)
}

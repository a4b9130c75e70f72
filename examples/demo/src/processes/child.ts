import { runBankNode } from './bank-node.ts'

await runBankNode()

import type { Scenario } from '../scenario.ts'
import { databaseCut, databaseRestart } from './database-faults.ts'
import { replicaPromoted } from './failover.ts'
import { memory } from './memory.ts'
import { ownerBlackHoled, ownerFrozen, ownerKilled, rollingRestart } from './node-faults.ts'
import { overload } from './overload.ts'

export const SCENARIOS: ReadonlyMap<string, Scenario> = new Map([
  ['rolling-restart', rollingRestart],
  ['killed', ownerKilled],
  ['frozen', ownerFrozen],
  ['black-holed', ownerBlackHoled],
  ['database-cut', databaseCut],
  ['database-restart', databaseRestart],
  ['fast-failover', replicaPromoted(100)],
  ['slow-failover', replicaPromoted(8000)],
  ['overload', overload],
  ['memory', memory],
])

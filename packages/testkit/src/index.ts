// The contract suites need vitest, and so have an entry of their own: `@wow/testkit/contracts`.
export { given, type When, type ExpectedTimer, type Given, type GivenOptions } from './given.ts'
export type { Happened } from './given-run.ts'

export type { StoreFault } from './cluster/store-link.ts'
export type { TestCaller, TestNode } from './cluster/test-caller.ts'
export { testCluster } from './cluster/test-cluster.ts'
export type {
  SettleOptions,
  TestClientOptions,
  TestCluster,
  TestClusterOptions,
  TestNodeOptions,
} from './cluster/test-cluster.ts'
export { VirtualProcess } from './cluster/virtual-process.ts'

export { checkHistory } from './history/check-history.ts'
export type {
  DecisionRecord,
  FiringRecord,
  History,
  Invariant,
  LoggedRow,
  ReadRecord,
  Rewind,
  SendRecord,
  Subject,
  Target,
  TimeBounds,
  TimerRequest,
  TimerRequests,
  Violation,
  ViolationKind,
} from './history/history.ts'
export { readLog, type LogPlace } from './history/read-log.ts'

export type { Dice } from './simulator/dice.ts'
export type { Coverage } from './simulator/journal.ts'
export {
  minimizeFailure,
  simulateCluster,
  type SimulationOptions,
  type SimulationReport,
} from './simulator/simulate-cluster.ts'
export { defineWorkload, type Workload } from './simulator/workload.ts'

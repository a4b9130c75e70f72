// `@wow/cluster-core/toolkit`: the pieces that adapters and executors are built from. Services need none of them.
export { ChurnMap } from './churn-map.ts'
export { integerProblem, keyProblem, MAX_ID_BYTES, MAX_NAME_BYTES } from './command.ts'
export { isThenable } from './is-thenable.ts'
export { copyJson, isPlainObject, isRecord, JsonError, setOwn, type JsonLimits } from './json.ts'
export { parseOptions, unknownOptionText } from './parse-options.ts'
export { Queue, type QueueEntry } from './queue.ts'
export { ReservationQueue, type Transmit } from './reservation-queue.ts'
export { invalid, notExecuted, unknown } from './results.ts'
export { SilenceWatch, type WatchedPeer } from './silence-watch.ts'
export { errorText, pathText, quote } from './text.ts'
export { backoffMs, type Backoff } from './time/backoff.ts'
export { DeadlineQueue, TIMED_OUT, type Deadline } from './time/deadline-queue.ts'
export { Turnstile } from './time/turnstile.ts'
export { forwardProblem, parseReply } from './wire.ts'
export { onAbort } from './on-abort.ts'
export {
  checkRenewal,
  countOption,
  durationOption,
  functionOption,
  leaseStoreOption,
  nameOption,
  nodeOptionsShape,
  portOption,
  senderOptionsShape,
  whenOwnerAwayOption,
} from './options.ts'
export { Reporter, shielded } from './reporter.ts'
export { MAX_RESULT_DEPTH } from './routing/outcome.ts'
export { optionNamesProblem } from './routing/route-options.ts'

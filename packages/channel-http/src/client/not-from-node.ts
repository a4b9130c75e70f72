import type { Failure } from './flight.ts'

/** For a status that no node gives to that request. */
export function notFromNode(status: number): Failure {
  return {
    reason: `the answer had status ${status}, so a proxy cannot reach the node, or another server has its address`,
  }
}

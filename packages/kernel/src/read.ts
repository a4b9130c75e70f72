// A read's state, on its way from the node that has it to the caller.
import { deserialize, serialize } from 'node:v8'
import type { Command } from '@wow/cluster-core'
import { copyJson, JsonError, type JsonLimits } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { invalid, versionMismatch, type Answer } from './answers.ts'
import { issuesText } from './decide/issues.ts'
import type { LaneHost } from './lane/lane.ts'
import type { Head } from './state/head.ts'
import { coldStart, replay } from './state/replay.ts'

const pastSchema = z.object({ version: z.int().nonnegative() }).optional()

/** The latest state, or a past one if the read's body names its version. It rejects with whatever stops a load. */
export async function read(host: LaneHost, { body, revision = 1 }: Command): Promise<Answer> {
  const past = body === undefined ? undefined : pastSchema.safeParse(body)
  if (past?.error) return invalid(issuesText('body', past.error.issues))
  const wanted = past?.data?.version
  const head = await (wanted === undefined ? host.history.refresh() : headAtVersion(host, wanted))
  if (wanted !== undefined && head.version !== wanted && !head.erased) return versionMismatch(wanted, head.version)
  const answer = stateAnswer(head, host.parts.resultLimits)
  const own = host.type.aggregate.revision
  return head.erased || own > revision
    ? { ...answer, erased: head.erased || undefined, revision: own > revision ? own : undefined }
    : answer
}

async function headAtVersion(host: LaneHost, version: number): Promise<Head> {
  const past = await replay(host, await coldStart(host, version), version)
  // Asked last, since an erasure may have blanked rows while they were being replayed.
  const latest = await host.history.refresh()
  return latest.erased ? latest : past
}

/** A state that JSON would change, such as one with a `Map`, travels in V8's own format instead. */
function stateAnswer({ state, version }: Head, limits: JsonLimits): Answer {
  try {
    return { status: 'committed', value: copyJson(state, 'state', limits).value, version }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const value = serialize(state).toString('base64')
    if (value.length <= limits.maxBytes) return { status: 'committed', value, version, encoding: 'v8' }
    return {
      status: 'failed',
      message: `The state is larger than maxResultBytes (${limits.maxBytes}), so it cannot be read`,
    }
  }
}

export function stateOf(result: { readonly value: unknown; readonly encoding?: string }): unknown {
  return result.encoding === 'v8' ? deserialize(Buffer.from(result.value as string, 'base64')) : result.value
}

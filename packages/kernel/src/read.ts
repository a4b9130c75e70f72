// A read's state, on its way from the node that has it to the caller.
import { Buffer } from 'node:buffer'
import type { Command } from '@wow/cluster-core'
import { copyJson, JsonError, type JsonLimits } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { invalidAnswer, Obstacle, versionMismatch, type Answer } from './answers.ts'
import { encode } from './data/codec.ts'
import { issuesText } from './decide/issues.ts'
import type { LaneHost } from './lane/lane.ts'
import type { Head } from './state/head.ts'
import { explainFailure, load } from './state/replay.ts'

const pastSchema = z.object({ version: z.int().nonnegative() })

/** The latest head, or a past one if the read's body names its version. Rejects with whatever stands in the way. */
export function headToRead(host: LaneHost, { body }: Command): Promise<Head> {
  return body === undefined ? host.history.refresh() : pastHead(host, body)
}

export function readAnswer(head: Head, { type, parts }: LaneHost, { revision = 1 }: Command): Answer {
  const answer = stateAnswer(head, parts.resultLimits)
  const own = type.aggregate.revision
  if (!head.erased && own === revision) return answer
  return { ...answer, erased: head.erased || undefined, revision: own > revision ? own : undefined }
}

async function pastHead(host: LaneHost, body: unknown): Promise<Head> {
  const { data, error } = pastSchema.safeParse(body)
  if (error) throw new Obstacle(invalidAnswer(issuesText('body', error.issues)))
  const { version } = data
  const { head: past } = await load(host, version).catch((error: unknown) =>
    Promise.reject(explainFailure(host, error)),
  )
  if (past.erased) return past
  // Asked last, since an erasure may have blanked rows while they were being replayed.
  const latest = await host.history.refresh()
  if (!latest.erased && past.version !== version) throw new Obstacle(versionMismatch(version, past.version))
  return latest.erased ? latest : past
}

function stateAnswer({ state, version }: Head, limits: JsonLimits): Answer {
  try {
    return { status: 'committed', value: copyJson(state, 'state', limits).value, version }
  } catch (error) {
    if (!(error instanceof JsonError)) throw error
    const encoded = encode(state)
    if (Buffer.byteLength(JSON.stringify(encoded)) <= limits.maxBytes) return { status: 'committed', encoded, version }
    return {
      status: 'failed',
      message: `The state is larger than maxResultBytes (${limits.maxBytes}), so it cannot be read`,
    }
  }
}

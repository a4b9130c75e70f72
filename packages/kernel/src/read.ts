// A read's state, on its way from the node that has it to the caller.
import { deserialize, serialize } from 'node:v8'
import { copyJson, JsonError, type JsonLimits } from '@wow/cluster-core/toolkit'
import type { Answer } from './answers.ts'
import type { Head } from './state/head.ts'

/** A state that JSON would change, such as one with a `Map`, travels in V8's own format instead. */
export function readAnswer({ state, version }: Head, limits: JsonLimits): Answer {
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

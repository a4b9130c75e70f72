import { createClient as createSoundClient, createNode as createSoundNode } from '@wow/kernel'
import type { Caller, ClientOptions, CompleteEventLog, KernelOptions, WowClient, WowNode } from '@wow/kernel'
import { planted, type AnyRef } from '../planted-fault.ts'
import { overlay } from '../wrap.ts'

export * from '@wow/kernel'

export async function createNode(options: KernelOptions): Promise<WowNode> {
  return withFaultyRefs(await createSoundNode(withFault(options)), 'node')
}

export async function createClient(options: ClientOptions): Promise<WowClient> {
  return withFaultyRefs(await (planted.createClient ?? createSoundClient)(withFault(options)), 'client')
}

function withFault<Options extends ClientOptions>(options: Options): Options {
  const log = options.store.log as CompleteEventLog
  const store = { ...options.store, log: overlay(log, planted.ownLog?.(log, options)) }
  return { ...options, store, ...planted.options?.(options) }
}

function withFaultyRefs<Sound extends Caller>(caller: Sound, role: 'node' | 'client'): Sound {
  function ref(aggregate: never, id: string): AnyRef {
    const sound = caller.ref(aggregate, id) as AnyRef
    return overlay(sound, planted.ref?.(sound, role))
  }
  return { ...caller, ref }
}

import { memoryStore as soundMemoryStore, type MemoryStore, type MemoryStoreOptions } from '@wow/store-memory'
import { planted } from '../planted-fault.ts'
import { overlay } from '../wrap.ts'

export * from '@wow/store-memory'

export function memoryStore(options?: MemoryStoreOptions): MemoryStore {
  const store = soundMemoryStore(options)
  return { ...store, log: overlay(store.log, planted.sharedLog?.(store.log)) }
}

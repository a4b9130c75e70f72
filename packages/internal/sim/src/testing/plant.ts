// Preloaded with `--import`. It rewrites one module as it loads, or wraps the memory log, so the product needs no switch for a fault.
import { registerHooks } from 'node:module'
import type { CompleteEventLog } from '@wow/kernel'
import { PLANTED_FAULTS, type PortChange, type TextChange } from './planted-faults.ts'

type Method = (...args: unknown[]) => unknown

function rewriteModule({ file, find, replace }: TextChange): void {
  registerHooks({
    load(url, context, nextLoad) {
      const loaded = nextLoad(url, context)
      if (!url.endsWith(file)) return loaded
      const parts = String(loaded.source).split(find)
      if (parts.length !== 2) throw new Error(`${file} should hold this exactly once: ${find}`)
      return { ...loaded, source: parts.join(replace) }
    },
  })
}

/** Each run makes a log of its own, so this goes through their prototype, and wraps each log at its first call. */
async function wrapMemoryLogs({ wrapLog }: PortChange): Promise<void> {
  // Not a static import, which would load the store before a fault could rewrite it.
  const { memoryStore } = await import('@wow/store-memory')
  const { log: sample } = memoryStore()
  const prototype: Record<string, Method> = Object.getPrototypeOf(sample)
  const originals = Object.getOwnPropertyNames(prototype).map((name) => [name, prototype[name]!] as const)
  const wrappers = new WeakMap<object, Record<string, unknown>>()
  for (const name of Object.keys(wrapLog(sample))) {
    prototype[name] = function (this: object, ...args) {
      if (!wrappers.has(this)) {
        const sound = Object.fromEntries(originals.map(([key, method]) => [key, method.bind(this)]))
        wrappers.set(this, wrapLog(sound as unknown as CompleteEventLog))
      }
      return (wrappers.get(this)![name] as Method)(...args)
    }
  }
}

const fault = PLANTED_FAULTS[process.env.PLANTED_FAULT!]!
if ('wrapLog' in fault) await wrapMemoryLogs(fault)
else rewriteModule(fault)

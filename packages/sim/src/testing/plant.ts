// Preloaded with `--import`. It rewrites one module as it loads, so the product needs no switch for a fault.
import { registerHooks } from 'node:module'
import { PLANTED_FAULTS } from './planted-faults.ts'

const { file, find, replace } = PLANTED_FAULTS[process.env.PLANTED_FAULT!]!

registerHooks({
  load(url, context, nextLoad) {
    const loaded = nextLoad(url, context)
    if (!url.endsWith(file)) return loaded
    const parts = String(loaded.source).split(find)
    if (parts.length !== 2) throw new Error(`${file} should hold this exactly once: ${find}`)
    return { ...loaded, source: parts.join(replace) }
  },
})

// Preloaded with `--import`. It puts a wrapper in front of three packages, so the product needs no switch for a fault.
import { registerHooks } from 'node:module'
import { planted } from './planted-fault.ts'

const THIS_FOLDER = new URL('.', import.meta.url).href
const WRAPPERS = new Map([
  ['@wow/cluster-core/internal', new URL('entries/cluster-core.ts', import.meta.url)],
  ['@wow/kernel', new URL('entries/kernel.ts', import.meta.url)],
  ['@wow/store-memory', new URL('entries/store-memory.ts', import.meta.url)],
])

registerHooks({
  resolve(specifier, context, nextResolve) {
    // The wrappers and the faults import the real packages.
    const wrapper = context.parentURL?.startsWith(THIS_FOLDER) ? undefined : WRAPPERS.get(specifier)
    return nextResolve(wrapper?.href ?? specifier, context)
  },
})

// Not a static import, which would load the kernel before the hook is in place.
const { PLANTED_FAULTS } = await import('./planted-faults.ts')
const fault = PLANTED_FAULTS[process.env.PLANTED_FAULT!]
if (fault === undefined) throw new Error(`PLANTED_FAULT must name a planted fault, not "${process.env.PLANTED_FAULT}"`)
Object.assign(planted, fault)
fault.patchKernel?.()

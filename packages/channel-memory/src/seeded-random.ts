/** Numbers in [0, 1) that follow from the seed alone: a Weyl sequence through MurmurHash3's finalizer. */
export function seededRandom(seed: number): () => number {
  if (!Number.isSafeInteger(seed)) throw new TypeError(`A seed must be an integer, not ${String(seed)}`)
  let state = mix(seed ^ mix(Math.floor(seed / 2 ** 32)))
  const next = (): number => mix((state = (state + 0x9e3779b9) | 0)) >>> 0
  return () => (next() * 2 ** 20 + (next() >>> 12)) / 2 ** 52
}

function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return bits ^ (bits >>> 16)
}

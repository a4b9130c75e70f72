// Loads one entry point, uses the channel if that is the one, and prints what has changed in the process.
const [specifier, loadWith] = process.argv.slice(2)

/** Reads descriptors, since reading a lazy global makes Node.js load the code behind it. */
function snapshot() {
  const found = new Map()
  const owners = { globalThis, env: process.env, Error, Symbol, Promise, JSON }
  for (const type of [Object, Array, Function, Promise, String, BigInt])
    owners[`${type.name}.prototype`] = type.prototype
  for (const [name, owner] of Object.entries(owners)) {
    for (const key of Reflect.ownKeys(owner)) {
      const { value, get } = Object.getOwnPropertyDescriptor(owner, key)
      found.set(`${name}.${String(key)}`, get ?? value)
    }
  }
  for (const event of process.eventNames()) found.set(`listeners of ${String(event)}`, process.listenerCount(event))
  return found
}

async function useChannel({ httpChannel }) {
  const { systemClock: clock } = require('@wow/cluster-core')
  const channel = httpChannel()
  channel.open({ service: 'bank', clock, notify() {}, maxForwardBytes: 999, maxReplyBytes: 999 })
  const address = await channel.listen({ receive: () => ({ refused: 'NOT_OWNER' }) })
  const commandJson = JSON.stringify({ context: 'bank', aggregate: 'account', id: 'alice', kind: 'read' })
  channel.signal(address, {})
  await channel.reserve(address).send({ commandJson, deadline: clock.now() + 20_000 })
  await channel.close(1000)
}

async function main() {
  // This is where undici 6 keeps an app's dispatcher.
  globalThis[Symbol.for('undici.globalDispatcher.1')] = { dispatch() {} }
  const before = snapshot()
  const loaded = loadWith === 'import' ? await import(specifier) : require(specifier)
  if (loaded.httpChannel) await useChannel(loaded)
  const after = snapshot()
  const keys = [...new Set([...before.keys(), ...after.keys()])]
  console.log(JSON.stringify(keys.filter((key) => !Object.is(before.get(key), after.get(key)))))
}

void main()

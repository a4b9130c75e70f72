// An app that sets its fetch proxy with undici 6, and only then loads the channel. It prints who answers its fetches.
const { ProxyAgent, setGlobalDispatcher } = require('undici-6')

const [proxy, target, loadWith] = process.argv.slice(2)

async function main() {
  const answers = {}
  const ask = async (step, get = fetch) => (answers[step] = await (await get(target)).text())
  setGlobalDispatcher(new ProxyAgent(proxy))

  const { httpChannel } = loadWith === 'import' ? await import('@wow/channel-http') : require('@wow/channel-http')
  const { systemClock: clock } = await import('@wow/cluster-core')
  await ask('loaded')

  const channel = httpChannel()
  channel.open({ service: 'bank', clock, notify() {}, maxForwardBytes: 999, maxReplyBytes: 999 })
  const address = await channel.listen({ receive: () => ({ refused: 'NOT_OWNER' }) })
  const commandJson = JSON.stringify({ context: 'bank', aggregate: 'account', id: 'alice', kind: 'read' })
  answers.forward = (await channel.reserve(address).send({ commandJson, deadline: clock.now() + 20_000 })).refused
  await channel.close(0)
  await ask('used')

  // The same copy of undici as the channel's must still work in full.
  const { Client } = require('undici')
  answers.ownClient = await (await new Client(target).request({ method: 'GET', path: '/' })).body.text()
  console.log(JSON.stringify(answers))
}

void main()

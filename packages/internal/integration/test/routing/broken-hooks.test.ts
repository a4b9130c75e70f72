import { Refusal } from '@wow/cluster-core'
import { describe, expect, it } from 'vitest'
import { senderAndOwner } from '../testing/chat-cluster.ts'

const throws = (): never => {
  throw new Error('broken')
}

describe('substitutes', () => {
  it('that throws ends the command as not executed, and is named', async () => {
    const { cluster, sender, ownCommand } = await senderAndOwner({
      substitutes: throws,
      execute: () => Refusal.UNKNOWN_TYPE,
    })
    const message = expect.stringContaining('substitutes failed: broken')
    expect(await sender.send(ownCommand)).toMatchObject({ status: 'not-executed', code: 'OWNER_AWAY', message })
    expect(sender.log).toEqual([{ level: 'error', kind: 'hook-failed', message }])
    expect([cluster.places(), sender.status().inFlight.sent]).toEqual([['a held'], 0])
  })

  it('cannot have a member asked twice', async () => {
    const execute = () => Refusal.UNKNOWN_TYPE
    const { cluster, sender, ownCommand } = await senderAndOwner(
      { substitutes: (_command, candidates, outdated) => [...candidates, ...outdated.slice(1)], execute },
      { execute },
    )
    expect(await sender.send(ownCommand)).toMatchObject({ code: 'OUTDATED' })
    expect(cluster.places()).toEqual(['a held', 'b not-held'])
  })
})

describe('a describe that throws', () => {
  it('is a problem in the status and in every report', async () => {
    const { clock, sender, owner } = await senderAndOwner({ describe: throws })
    const problems = ['describe failed: broken']
    expect(sender.status()).toMatchObject({ ready: true, problems })
    for (const { api } of [sender, owner]) {
      const { members } = await clock.run(api.inspect())
      expect(members.find(({ node }) => node === sender.api.id)?.report).toMatchObject({ problems })
    }
  })
})

import { expect, it } from 'vitest'
import { MemberTokens } from './member-tokens.ts'

function member(address: string, channelToken: string | undefined, expiresInMs = 4000) {
  return { node: 'n', address, contexts: [], leaving: false, metadata: { channelToken }, expiresInMs }
}

function tokensAfter(...reads: ReturnType<typeof member>[][]): MemberTokens {
  const tokens = new MemberTokens()
  for (const members of reads) tokens.takeFrom({ members, leases: [] })
  return tokens
}

it('of two members with one address, the one that expires later counts', () => {
  const [crashed, running] = [member('a:1', 'old', 900), member('a:1', 'new')]
  expect(tokensAfter([crashed, running]).of('a:1')).toBe('new')
  expect(tokensAfter([running, crashed]).of('a:1')).toBe('new')
  expect(tokensAfter([crashed], [crashed, member('a:1', undefined)]).of('a:1')).toBeUndefined()
})

it('keeps the tokens of the current members, and of the last 256 that have gone', () => {
  const reads = Array.from({ length: 300 }, (_, port) => [member('steady:1', 's'), member(`a:${port}`, `t${port}`)])
  const tokens = tokensAfter(...reads)
  const addresses = ['steady:1', 'a:299', 'a:43', 'a:42']
  expect(addresses.map((address) => tokens.of(address))).toEqual(['s', 't299', 't43', undefined])
})

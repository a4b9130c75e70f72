import { BlockList, isIP, isIPv6 } from 'node:net'

export interface Address {
  /** In its canonical spelling, and without brackets. */
  readonly host: string
  readonly port: number | undefined
}

const HOST_AND_PORT = /^(\[[^\]]+\]|[\w.-]+)(?::(\d{1,5}))?$/

const LOOPBACK = new BlockList()
LOOPBACK.addSubnet('127.0.0.0', 8)
LOOPBACK.addAddress('::1', 'ipv6')

const WILDCARD = new BlockList()
WILDCARD.addAddress('0.0.0.0')
WILDCARD.addAddress('::', 'ipv6')

/** Reads `host` or `host:port`. An IPv6 host needs its brackets only before a port. */
export function parseAddress(text: string): Address | undefined {
  const [, host, digits] = HOST_AND_PORT.exec(isIPv6(text) ? `[${text}]` : text) ?? []
  const port = digits === undefined ? undefined : Number(digits)
  if (host === undefined || port === 0 || (port ?? 0) > 65_535) return undefined
  // The URL parser knows that `0` and `127.1` are IP addresses too.
  const url = URL.parse(`http://${host}`)
  return url ? { host: url.hostname.replace(/^\[|\]$/g, ''), port } : undefined
}

export function formatAddress(host: string, port: number): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || isListed(LOOPBACK, host)
}

export function isWildcard(host: string): boolean {
  return isListed(WILDCARD, host)
}

function isListed(list: BlockList, host: string): boolean {
  return isIP(host) !== 0 && list.check(host, isIPv6(host) ? 'ipv6' : 'ipv4')
}

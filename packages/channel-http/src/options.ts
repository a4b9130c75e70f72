import { countOption, durationOption, parseOptions, quote } from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { isLoopback, isWildcard, parseAddress, type Address } from './address.ts'
import { tlsSchema, type ChannelTlsOptions } from './certificates.ts'
import { HEADER_SAFE_TEXT } from './credentials.ts'
import { MAX_PIPELINE_DEPTH, MAX_STREAMS } from './protocol.ts'

export interface HttpChannelOptions {
  /** The address to listen on. Any but a loopback one needs `secret` or mutual TLS. Default: `127.0.0.1`. */
  readonly host?: string | undefined
  /** Default: 0, which takes a free port. */
  readonly port?: number | undefined
  /** The `host` or `host:port` under which peers reach this node. Default: where it listens. */
  readonly advertise?: string | undefined
  /**
   * Shared by the service's nodes. Of a list, the first is sent and all are accepted.
   * Default: each node makes a random token, which its peers and clients read from the lease store.
   */
  readonly secret?: string | readonly string[] | undefined
  /** Encrypts the traffic. All nodes of a service use it, or none. Default: none. */
  readonly tls?: ChannelTlsOptions | undefined
  /** The most streams that carry forwards to one peer. Default: 84. */
  readonly streams?: number | undefined
  /** The most forwards awaiting a reply from one peer. 0 turns pipelines off: one POST per forward. Default: 2,048. */
  readonly pipelineDepth?: number | undefined
  /** The most incoming connections, from nodes and clients together. Further ones are closed. Default: 4,096. */
  readonly maxConnections?: number | undefined
  /** How long a peer has to answer on a new connection, and to open a pipeline. Default: 5,000. */
  readonly connectTimeoutMs?: number | undefined
  /** How long after its deadline a forward still waits for the reply. Default: 2,000. */
  readonly answerGraceMs?: number | undefined
}

export interface Settings extends Readonly<Omit<z.output<typeof schema>, 'host' | 'advertise' | 'secret'>> {
  readonly host: string
  readonly advertise: Address
  readonly secrets: readonly string[]
}

const address = z.string().transform((text, context) => {
  const parsed = parseAddress(text)
  if (parsed === undefined)
    context.addIssue(text === '' ? 'is empty' : 'must be a host name or an IP address, with no scheme or path')
  return parsed ?? z.NEVER
})

const secrets = z
  .union([z.string(), z.array(z.string())], 'must be a string or a list of strings')
  .transform((secret) => [secret].flat())
  .refine((list) => list.length > 0, 'must not be an empty list')
  .refine((list) => !list.includes(''), { error: 'is empty', abort: true })
  .refine((list) => !list.some((secret) => /\s$/.test(secret)), {
    error: 'ends with a space or a line break, which a header cannot keep',
    abort: true,
  })
  .refine(
    (list) => list.every((secret) => HEADER_SAFE_TEXT.test(secret)),
    'must be 1 to 4096 printable ASCII characters without spaces or line breaks, since it goes in a header',
  )

const schema = z.strictObject({
  host: address
    .refine(({ port }) => port === undefined, 'must not have a port: use options.port')
    .prefault('127.0.0.1'),
  port: z.int().min(0).max(65_535).default(0),
  advertise: address.refine(({ host }) => !isWildcard(host), 'must not be a wildcard address').optional(),
  secret: secrets.optional(),
  tls: tlsSchema.optional(),
  streams: countOption.max(MAX_STREAMS).default(84),
  pipelineDepth: z.int().min(0).max(MAX_PIPELINE_DEPTH).default(2048),
  maxConnections: countOption.default(4096),
  connectTimeoutMs: durationOption.default(5000),
  answerGraceMs: z.number().min(0).default(2000),
})

export function resolveOptions(options: HttpChannelOptions): Settings {
  const { host: listenOn, advertise, secret, ...limits } = parseOptions('httpChannel', schema, options)
  const { host } = listenOn
  const problems = []
  if (secret === undefined && !limits.tls?.requestCert && !isLoopback(host)) {
    problems.push(
      `host ${quote(host)} is not a loopback address, so options.secret is required, or mutual TLS (options.tls.requestCert)`,
    )
  }
  if (advertise === undefined && isWildcard(host)) {
    problems.push(`host ${quote(host)} is a wildcard, so options.advertise must say where peers reach this node`)
  }
  if (problems.length > 0) throw new TypeError(`httpChannel: ${problems.join('; ')}`)
  return { ...limits, host, advertise: advertise ?? listenOn, secrets: secret ?? [] }
}

import { createPrivateKey, X509Certificate } from 'node:crypto'
import { isIP } from 'node:net'
import { createSecureContext, type ConnectionOptions, type SecureContext, type TlsOptions } from 'node:tls'
import { errorText, parseOptions } from '@wow/cluster-core/toolkit'
import { z } from 'zod'

/** The contents of PEM files, as in `node:tls`. */
export interface TlsFiles {
  /** This node's private key. Required unless the channel never listens. */
  readonly key?: string | Buffer | undefined
  /** This node's certificate, followed by any intermediate ones. It is used both as a server and as a client. */
  readonly cert?: string | Buffer | undefined
  /** The only CAs to trust. Default: the public ones that Node.js trusts, which `requestCert` does not allow. */
  readonly ca?: string | Buffer | readonly (string | Buffer)[] | undefined
  /** For an encrypted key. Default: none. */
  readonly passphrase?: string | undefined
}

export interface ChannelTlsOptions extends TlsFiles {
  /** The name that every peer's certificate must have. Default: the host that the peer advertises. */
  readonly servername?: string | undefined
  /** Mutual TLS: only a client with a certificate from `ca` can connect. Default: false. */
  readonly requestCert?: boolean | undefined
  /** Certificates are always verified. */
  readonly rejectUnauthorized?: true | undefined
}

const pem = z.union([z.string(), z.instanceof(Buffer)], 'must be the contents of a PEM file, as a string or a Buffer')

const filesSchema = z.strictObject({
  key: pem.optional(),
  cert: pem.optional(),
  ca: z.union([pem, z.array(pem).min(1, 'must not be an empty list')]).optional(),
  passphrase: z.string().optional(),
})

export const tlsSchema = filesSchema.extend({
  servername: z
    .string()
    .refine((name) => name !== '' && isIP(name) === 0, 'must be a host name, not an IP address')
    .optional(),
  requestCert: z.boolean().optional(),
  rejectUnauthorized: z.literal(true, 'cannot be turned off: put the issuer in tls.ca').optional(),
})

export type TlsSettings = z.output<typeof tlsSchema>

/** The key and certificates that this node's server and client use for new connections. */
export class Certificates {
  #settings: TlsSettings
  #secureContext: SecureContext

  constructor(settings: TlsSettings) {
    this.#secureContext = load(settings)
    this.#settings = settings
  }

  get clientOptions(): ConnectionOptions {
    return { secureContext: this.#secureContext, servername: this.#settings.servername, rejectUnauthorized: true }
  }

  get serverOptions(): TlsOptions {
    const { key, cert, ca, passphrase, requestCert } = this.#settings
    if (key === undefined) throw new TypeError('httpChannel: to listen with TLS, give options.tls.key and cert')
    return { key, cert, ca, passphrase, requestCert, rejectUnauthorized: true }
  }

  /** Omitted files keep their value. If the combination is unusable, this throws and changes nothing. */
  update(files: TlsFiles): void {
    const given = Object.entries(parseOptions('updateTls', filesSchema, files))
    const settings = { ...this.#settings, ...Object.fromEntries(given.filter(([, value]) => value !== undefined)) }
    this.#secureContext = load(settings)
    this.#settings = settings
  }
}

/** Checks more than `node:tls`, which accepts a `ca` with no certificate and a key of the wrong type. */
function load({ key, cert, ca, passphrase, requestCert }: TlsSettings): SecureContext {
  if (requestCert && ca === undefined) {
    throw unusable('tls.requestCert needs tls.ca, or anyone with a certificate from a public CA could connect')
  }
  for (const authority of [ca ?? []].flat()) read('tls.ca', () => new X509Certificate(String(authority)))
  if ((key === undefined) !== (cert === undefined)) throw unusable('tls.key and tls.cert must be given together')
  if (key !== undefined) {
    const privateKey = read('tls.key', () => createPrivateKey({ key, passphrase: passphrase ?? '' }))
    const certificate = read('tls.cert', () => new X509Certificate(String(cert)))
    if (!certificate.checkPrivateKey(privateKey)) throw unusable('tls.key does not match the certificate in tls.cert')
  }
  return read('tls', () => createSecureContext({ key, cert, ca, passphrase }))
}

function read<T>(option: string, parse: () => T): T {
  try {
    return parse()
  } catch (error) {
    const hint = option === 'tls.key' ? ', and tls.passphrase if it is encrypted' : ''
    throw unusable(`${option} cannot be read (${errorText(error)}). Give PEM text, not a path${hint}`)
  }
}

function unusable(problem: string): TypeError {
  return new TypeError(`httpChannel: ${problem}`)
}

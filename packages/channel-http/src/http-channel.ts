import type { ChannelContext, ChannelReceiver, ClusterChannel, Reservation } from '@wow/cluster-core'
import { DeadlineQueue, errorText } from '@wow/cluster-core/toolkit'
import { Certificates, type TlsFiles } from './certificates.ts'
import { Peer } from './client/peer.ts'
import { Credentials } from './credentials.ts'
import type { Environment } from './environment.ts'
import { resolveOptions, type HttpChannelOptions, type Settings } from './options.ts'
import { InternalServer } from './server/internal-server.ts'

export function httpChannel(options: HttpChannelOptions = {}): HttpClusterChannel {
  return new HttpClusterChannel(options)
}

/** Carries forwards and signals over HTTP/2, on one connection to each peer. */
export class HttpClusterChannel implements ClusterChannel {
  readonly answerGraceMs: number
  readonly #settings: Settings
  readonly #certificates: Certificates | undefined
  readonly #peers = new Map<string, Peer>()
  #environment: Environment | undefined
  #server: InternalServer | undefined
  #closing: Promise<void> | undefined
  #canSend = true

  constructor(options: HttpChannelOptions = {}) {
    this.#settings = resolveOptions(options)
    this.#certificates = this.#settings.tls && new Certificates(this.#settings.tls)
    this.answerGraceMs = this.#settings.answerGraceMs
  }

  open(context: ChannelContext): void {
    if (this.#environment || this.#closing) {
      throw new Error('This channel has already been opened or closed. Give each node its own httpChannel()')
    }
    const deadlines = new DeadlineQueue(context.clock)
    this.#environment = {
      context,
      settings: this.#settings,
      credentials: new Credentials(context, this.#settings.secrets),
      certificates: this.#certificates,
      deadlines,
      after: (delayMs, onDue) => deadlines.add(context.clock.now() + delayMs, onDue),
    }
  }

  async listen(receiver: ChannelReceiver): Promise<string> {
    if (this.#closing) throw new Error('This channel is closed')
    if (this.#server) throw new Error('A channel listens only once')
    this.#server = new InternalServer(this.#opened(), receiver)
    return this.#server.address
  }

  isConnected(address: string): boolean {
    return this.#peers.get(address)?.isConnected ?? false
  }

  async connect(address: string): Promise<void> {
    return this.#peer(address).connect()
  }

  reserve(address: string): Reservation {
    return this.#peer(address).reserve()
  }

  signal(address: string, signal: object): void {
    if (this.#environment && this.#canSend) this.#peer(address).signals.send(signal)
  }

  forget(address: string): void {
    this.#peers.get(address)?.forget()
  }

  /**
   * Switches to a new key, certificate or list of CAs. Omitted files keep their value. This node's connections are
   * replaced without failing any forward. If the files are unusable, this throws and the old ones stay in use.
   */
  updateTls(files: TlsFiles): void {
    if (this.#certificates === undefined) throw new Error('updateTls needs a channel that was made with options.tls')
    try {
      this.#certificates.update(files)
    } catch (error) {
      const message = `The new TLS files were refused, and the old ones stay in use: ${errorText(error)}`
      this.#environment?.context.notify({ level: 'error', kind: 'tls-update-refused', message })
      throw error
    }
    this.#server?.reloadCertificates()
    for (const peer of this.#peers.values()) peer.reconnect()
  }

  close(timeoutMs: number): Promise<void> {
    return (this.#closing ??= this.#close(timeoutMs))
  }

  async #close(timeoutMs: number): Promise<void> {
    if (this.#environment === undefined) return
    const { context, deadlines } = this.#environment
    const deadline = context.clock.now() + timeoutMs
    await this.#server?.close(deadline)
    this.#canSend = false
    await Promise.all(Array.from(this.#peers.values(), (peer) => peer.close(deadline)))
    deadlines.close()
  }

  #peer(address: string): Peer {
    const known = this.#peers.get(address)
    if (known) return known
    const peer = new Peer(address, this.#opened(), () => {
      if (this.#peers.get(address) === peer) this.#peers.delete(address)
    })
    this.#peers.set(address, peer)
    if (!this.#canSend) peer.stopSending()
    return peer
  }

  #opened(): Environment {
    if (this.#environment === undefined) throw new Error('This channel has not been opened')
    return this.#environment
  }
}

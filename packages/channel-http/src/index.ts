export type { ChannelTlsOptions, TlsFiles } from './certificates.ts'
export { httpChannel, HttpClusterChannel } from './http-channel.ts'
export type { HttpChannelOptions } from './options.ts'

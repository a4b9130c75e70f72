import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { memoryNetwork } from '@wow/channel-memory'
import { accept, createNode, defineAggregate, reject, type KernelOptions } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { onTestFinished } from 'vitest'
import { z } from 'zod'
import { expose, httpApi, type HttpApiOptions } from '../index.ts'

export const SECRET = 'internal secret'

export const order = defineAggregate({
  context: 'shop',
  name: 'order',
  initialState: () => ({ status: 'new', note: '', cost: SECRET }),
  commands: {
    place: z.object({ note: z.string() }),
    pay: z.undefined(),
    crash: z.undefined(),
    refund: z.undefined(),
  },
  events: { placed: z.object({ note: z.string() }), paid: z.undefined() },
  evolve: (state, event) => ({ ...state, status: event.type, ...event.data }),
  decide: {
    place: (_state, data) => accept([{ type: 'placed', data }], { length: data.note.length }),
    pay: ({ status }) =>
      status === 'placed'
        ? [{ type: 'paid' }]
        : reject('not-placed', { message: 'Place it first', details: { status } }),
    crash: () => {
      throw new Error(SECRET)
    },
    refund: () => [],
  },
})

export const publicOrder = expose(order, {
  commands: ['place', 'pay', 'crash'],
  view({ status, note }) {
    if (note === 'unseen') throw new Error(SECRET)
    return { status, note }
  },
})

export async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}

export type Via = 'listener' | 'fetch'

/** The user is the header `x-user`, by default ann. */
export async function openShop(
  options: Partial<HttpApiOptions> = {},
  nodeOptions: Partial<KernelOptions> = {},
  via: Via = 'listener',
) {
  const logged: string[] = []
  const logger = { info() {}, warn() {}, error: (...parts: unknown[]) => void logged.push(JSON.stringify(parts)) }
  const [store, channel] = [memoryStore(), memoryNetwork().channel()]
  const node = await createNode({
    service: 'shop',
    aggregates: [order],
    partitions: 2,
    store,
    channel,
    logger,
    ...nodeOptions,
  })
  onTestFinished(() => node.stop())
  const api = httpApi(node, {
    aggregates: [publicOrder],
    authorize: ({ request }) => ({ user: request.headers.get('x-user') ?? 'ann' }),
    logger,
    ...options,
  })
  const url = await listen(api.listener)
  const call = (path: string, init?: RequestInit) =>
    (via === 'fetch' ? api.fetch : fetch)(new Request(url + path, init))
  const get = (path: string, headers = {}) => call(path, { headers }).then(summary)
  const post = (path: string, body?: unknown, headers: Record<string, string> = {}) =>
    call(path, {
      method: 'POST',
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
    }).then(summary)
  const watch = async (id: string, headers = {}) => follow(await call(`/order/${id}/watch`, { headers }))
  return { node, store, api, url, logged, call, get, post, watch }
}

export async function summary(response: Response) {
  const text = await response.text()
  return { http: response.status, headers: Object.fromEntries(response.headers), body: text && JSON.parse(text) }
}

/** Collects a stream's events in the background. */
export function follow(response: Response) {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader()
  let text = ''
  const events = () =>
    text
      .split('\n\n')
      .slice(0, -1)
      .map((event) => Object.fromEntries(event.split('\n').map((line) => line.split(/: (.*)/, 2))))
  const dataOf = (type?: string) =>
    events().flatMap(({ event, data }) => (event === type && data ? [JSON.parse(data)] : []))
  const stream = {
    http: response.status,
    hasEnded: false,
    events,
    dataOf,
    text: () => text,
    cancel: () => reader.cancel(),
  }
  void (async () => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) text += read.value
  })()
    .catch(() => {})
    .finally(() => (stream.hasEnded = true))
  return stream
}

// The entry point of a process that reads server-sent events, as a page does.
import { on, once } from 'node:events'
import { EventSource, getGlobalDispatcher } from 'undici'
import { answerCalls } from '../harness/remote.ts'
import { USER_HEADER } from './routes.ts'
import { Watchers, type WatchingCalls } from './watchers.ts'

export interface ReaderCalls extends WatchingCalls {
  read(account: { port: number; id: string }): Promise<void>
  stop(): Promise<void>
}

const watchers = new Watchers()
let source: EventSource

answerCalls<ReaderCalls>({
  read({ port, id }) {
    const dispatcher = getGlobalDispatcher().compose(
      (dispatch) => (options, handler) =>
        dispatch({ ...options, headers: { ...options.headers, [USER_HEADER]: 'alice' } }, handler),
    )
    source = new EventSource(`http://127.0.0.1:${port}/account/${id}/watch`, { node: { dispatcher } })
    watchers.add(id, on(source, 'message'), ([{ data }]) => JSON.parse(data).balance)
    return Promise.race([watchers.untilAllHaveState(), once(source, 'error').then(([error]) => Promise.reject(error))])
  },
  catchUp: watchers.catchUp,
  stop: async () => source.close(),
})

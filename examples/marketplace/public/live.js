const MAX_WATCHED = 100
/** Two heartbeats and a little more. A browser does not notice by itself that a server has gone silent. */
const SILENCE_MS = 35_000

const listeners = new Map()
let source
let silence

/** Calls `show` with the aggregate's view, now and after each change. `path` is such as `product/tea`. */
export function watch(path, show) {
  listeners.set(path, show)
}

/** The next `connect` leaves the aggregate out. */
export function unwatch(path) {
  listeners.delete(path)
}

/** Opens one stream for all that is watched. After a break it gets every view again. */
export function connect(showConnection) {
  source?.close()
  const paths = [...listeners.keys()].slice(0, MAX_WATCHED)
  source = new EventSource(`api/watch?${new URLSearchParams(paths.map((path) => ['of', path]))}`)
  function expectHeartbeat() {
    clearTimeout(silence)
    silence = setTimeout(() => {
      showConnection('Not live: reconnecting…')
      connect(showConnection)
    }, SILENCE_MS)
  }
  expectHeartbeat()
  source.addEventListener('heartbeat', expectHeartbeat)
  source.onmessage = ({ data }) => {
    const { of, view } = JSON.parse(data)
    listeners.get(of)?.(view)
    showConnection('Live')
  }
  source.onerror = () => showConnection('Not live: reconnecting…')
}

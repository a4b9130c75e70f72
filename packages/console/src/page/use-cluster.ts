import { useEffect, useState } from 'preact/hooks'
import type { Overview } from '../api.ts'
import { fetchJson } from './fetch-json.ts'
import { ratesOf, reportPairs, type Rates } from './rates.ts'

const POLL_MS = 1000
const EARLIER_KEPT = 5
export const CHART_MS = 120_000

export interface Point {
  readonly takenAt: number
  readonly rates: Rates | undefined
}

export interface ClusterHistory {
  readonly latest?: Overview
  /** The few before the latest, oldest first. */
  readonly earlier: readonly Overview[]
  readonly points: readonly Point[]
  /** Why the last poll failed. */
  readonly error?: string
}

/** Polls while the tab can be seen and is not paused. */
export function useCluster(isPaused: boolean): ClusterHistory {
  const [polled, setPolled] = useState<ClusterHistory>({ earlier: [], points: [] })
  const isHidden = useHidden()

  useEffect(() => {
    if (isPaused || isHidden) return
    const ending = new AbortController()
    let timer: number | undefined
    async function poll(): Promise<void> {
      const startedAt = performance.now()
      const update = await fetchJson<Overview>('overview.json', ending.signal).then(
        (overview) => (before: ClusterHistory) => withOverview(before, overview),
        (error: Error) => (before: ClusterHistory) => ({ ...before, error: error.message }),
      )
      if (ending.signal.aborted) return
      setPolled(update)
      timer = setTimeout(poll, startedAt + POLL_MS - performance.now())
    }
    void poll()
    return () => {
      ending.abort()
      clearTimeout(timer)
    }
  }, [isPaused, isHidden])

  return polled
}

function useHidden(): boolean {
  const [isHidden, setHidden] = useState(document.hidden)
  useEffect(() => {
    const update = (): void => setHidden(document.hidden)
    document.addEventListener('visibilitychange', update)
    return () => document.removeEventListener('visibilitychange', update)
  }, [])
  return isHidden
}

function withOverview({ latest: previous, earlier, points }: ClusterHistory, latest: Overview): ClusterHistory {
  const { takenAt } = latest
  if (previous === undefined) return { latest, earlier, points }
  // Viewers share one `inspect()` call, so the same overview can arrive twice.
  if (previous.takenAt === takenAt) return { latest, earlier, points }
  const kept = points.filter((point) => point.takenAt < takenAt && point.takenAt > takenAt - CHART_MS)
  return {
    latest,
    earlier: [...earlier, previous].slice(-EARLIER_KEPT),
    points: [...kept, { takenAt, rates: ratesOf(reportPairs([previous], latest)) }],
  }
}

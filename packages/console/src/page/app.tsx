import type { VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import type { Overview } from '../api.ts'
import { timeOfDay } from './format.ts'
import { Badge, Panel } from './layout.tsx'
import { Members, nameOf } from './members.tsx'
import { Partitions } from './partitions.tsx'
import { ratesOf, reportPairs } from './rates.ts'
import { Search } from './search.tsx'
import { Subscriptions } from './subscriptions.tsx'
import { Summary } from './summary.tsx'
import { Charts, HotKeys, Results, Routing } from './traffic.tsx'
import { useCluster, type ClusterHistory } from './use-cluster.ts'

const JUST_NOW_MS = 10_000

export function App(): VNode {
  const [isPaused, setPaused] = useState(false)
  const polled = useCluster(isPaused)
  const { latest, error } = polled
  useEffect(() => {
    if (latest) document.title = `${latest.service} · Wow console`
  }, [latest])

  return (
    <>
      <header class="top">
        <h1>
          {latest?.service} <span class="note">Wow console</span>
        </h1>
        {latest && (
          <span class="note">
            {viewpointOf(latest)} at {timeOfDay(latest.takenAt)}
          </span>
        )}
        <span role="status">
          {isPaused ? (
            <Badge tone="plain">Paused</Badge>
          ) : error ? (
            <Badge tone="bad">Disconnected</Badge>
          ) : latest ? (
            <Badge tone="good">Live</Badge>
          ) : (
            'Connecting…'
          )}
        </span>
        <button onClick={() => setPaused(!isPaused)}>{isPaused ? 'Resume' : 'Pause'}</button>
      </header>
      <div role="alert">
        {error && (
          <p class="alert">
            <Badge tone="bad">No news of the cluster.</Badge> {error} {latest && 'What is below is out of date.'}{' '}
            {!isPaused && 'The page keeps trying.'}
          </p>
        )}
        {latest?.problems.map((problem) => (
          <p key={problem} class="alert">
            <Badge tone="warn">The console’s own view:</Badge> {problem}
          </p>
        ))}
      </div>
      <main class={error ? 'stale' : undefined}>{latest && <Cluster polled={polled} overview={latest} />}</main>
    </>
  )
}

function viewpointOf(overview: Overview): string {
  const isMember = overview.members.some(({ node }) => node === overview.seenBy)
  return `Seen from ${isMember ? nameOf(overview, overview.seenBy) : 'outside'}`
}

function Cluster({ polled: { earlier, points }, overview }: { polled: ClusterHistory; overview: Overview }): VNode {
  const pairs = reportPairs(earlier, overview)
  const rates = ratesOf(pairs)
  const hasMembers = overview.members.length > 0
  return (
    <>
      {hasMembers ? (
        <Summary overview={overview} rates={rates} />
      ) : (
        <Panel title="No members">
          <p>
            Nodes appear here as they join. If some are running, check that they use the same store and service name.{' '}
            {overview.aggregates.length > 0 && 'Requests and histories can still be looked up.'}
          </p>
        </Panel>
      )}
      {overview.aggregates.length > 0 && <Search overview={overview} />}
      {hasMembers && (
        <>
          <Partitions
            overview={overview}
            before={earlier.find(({ takenAt }) => overview.takenAt - takenAt < JUST_NOW_MS)}
          />
          <Charts points={points} />
          <Members overview={overview} pairs={pairs} />
          <div class="columns">
            <Routing rates={rates} />
            <Results rates={rates} />
            <HotKeys overview={overview} rates={rates} />
          </div>
          {overview.subscriptions.length > 0 && <Subscriptions overview={overview} />}
        </>
      )}
    </>
  )
}

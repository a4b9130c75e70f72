import type { VNode } from 'preact'
import type { Overview, SubscriptionSummary } from '../api.ts'
import { AggregateLink } from './aggregate-link.tsx'
import { age, amount } from './format.ts'
import { Badge, Panel, Table, type Tone } from './layout.tsx'
import { nameOf } from './members.tsx'
import { stateOf, type SubscriptionState } from './subscription-state.ts'

const TONES: Record<SubscriptionState, Tone> = {
  'backing off': 'bad',
  failing: 'warn',
  'not running': 'warn',
  running: 'good',
}

interface Props {
  readonly subscription: SubscriptionSummary
  readonly overview: Overview
}

export function Subscriptions({ overview }: { overview: Overview }): VNode {
  const { subscriptions, members } = overview
  const gap = members.some(({ report }) => !report) ? ' The work of unreachable members is not counted.' : ''
  return (
    <Panel title="Subscriptions" note={`Lag is in logged commands, with those of held-up aggregates.${gap}`}>
      <Table
        name="Subscriptions"
        columns={['Name', 'State', 'Lag#', 'Oldest#', 'Retrying#', 'Parked#', 'Runs on (partitions)', 'Error']}
      >
        {subscriptions.map((each) => (
          <Row key={each.name} subscription={each} overview={overview} />
        ))}
      </Table>
      {subscriptions.map(
        (each) => each.troubled.length > 0 && <Troubled key={each.name} subscription={each} overview={overview} />,
      )}
    </Panel>
  )
}

function Row({ subscription, overview }: Props): VNode {
  const { name, lag, ageMs, retryingCount, parkedCount, workers, error } = subscription
  const state = stateOf(subscription)
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        <Badge tone={TONES[state]}>{state}</Badge>
      </td>
      <td class="number">{amount(lag)}</td>
      <td class="number">{lag > 0 && age(ageMs)}</td>
      <td class="number">{retryingCount > 0 ? <Badge tone="warn">{amount(retryingCount)}</Badge> : 0}</td>
      <td class="number">{parkedCount > 0 ? <Badge tone="bad">{amount(parkedCount)}</Badge> : 0}</td>
      <td class="prose">
        {workers.map(({ node, partitions }) => `${nameOf(overview, node)} (${partitions})`).join(', ')}
      </td>
      <td class="prose">{error}</td>
    </tr>
  )
}

function Troubled({ subscription, overview }: Props): VNode {
  const { name, troubled, parkedCount, retryingCount } = subscription
  return (
    <>
      <h3>
        Held up in {name}{' '}
        <span class="note">
          {troubled.length} of {amount(parkedCount + retryingCount)}
        </span>
      </h3>
      <Table
        name={`Held up in ${name}`}
        columns={['Aggregate', 'State', 'Position#', 'Backlog#', 'Oldest#', 'Attempts#', 'Error']}
      >
        {troubled.map((entry) => (
          <tr key={JSON.stringify([entry.context, entry.aggregate, entry.id])}>
            <td class="prose">
              <AggregateLink to={entry} overview={overview} />
            </td>
            <td>{entry.parked ? <Badge tone="bad">parked</Badge> : <Badge tone="warn">retrying</Badge>}</td>
            <td class="number">{amount(entry.position)}</td>
            <td class="number">{amount(entry.backlog)}</td>
            <td class="number">{age(entry.ageMs)}</td>
            <td class="number">{amount(entry.attempts)}</td>
            <td class="prose">{entry.error}</td>
          </tr>
        ))}
      </Table>
    </>
  )
}

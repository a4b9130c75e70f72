import type { VNode } from 'preact'
import type { Overview, SubscriptionSummary } from '../api.ts'
import { amount } from './format.ts'
import { idText } from './id-text.ts'
import { Badge, Panel, Table } from './layout.tsx'
import { QueryLink } from './query.tsx'

export function Subscriptions({ overview: { subscriptions, members } }: { overview: Overview }): VNode {
  const gap = members.some(({ report }) => !report) ? ' The partitions of unreachable members are not counted.' : ''
  return (
    <Panel title="Subscriptions" note={`Lag is in log rows.${gap}`}>
      <Table name="Subscriptions" columns={['Name', 'Lag#', 'Retrying#', 'Parked#']}>
        {subscriptions.map(({ name, lag, retryingCount, parkedCount }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td class="number">{amount(lag)}</td>
            <td class="number">{retryingCount > 0 ? <Badge tone="warn">{amount(retryingCount)}</Badge> : 0}</td>
            <td class="number">{parkedCount > 0 ? <Badge tone="bad">{amount(parkedCount)}</Badge> : 0}</td>
          </tr>
        ))}
      </Table>
      {subscriptions.map((each) => each.troubled.length > 0 && <Troubled key={each.name} subscription={each} />)}
    </Panel>
  )
}

function Troubled({ subscription }: { subscription: SubscriptionSummary }): VNode {
  const { name, on, troubled, parkedCount, retryingCount } = subscription
  return (
    <>
      <h3>
        Held up in {name}{' '}
        <span class="note">
          {troubled.length} of {amount(parkedCount + retryingCount)}
        </span>
      </h3>
      <Table name={`Held up in ${name}`} columns={['Id', 'State', 'Position#', 'Attempts#', 'Error']}>
        {troubled.map(({ id, parked, position, attempts, error }) => (
          <tr key={id}>
            <td class="prose">
              {on ? <QueryLink to={{ ...on, id, after: String(position - 1) }}>{idText(id)}</QueryLink> : idText(id)}
            </td>
            <td>{parked ? <Badge tone="bad">parked</Badge> : <Badge tone="warn">retrying</Badge>}</td>
            <td class="number">{amount(position)}</td>
            <td class="number">{amount(attempts)}</td>
            <td class="prose">{error}</td>
          </tr>
        ))}
      </Table>
    </>
  )
}

import type { VNode } from 'preact'
import type { MemberSummary, Overview } from '../api.ts'
import { amount, duration } from './format.ts'
import { Badge, Panel, Table } from './layout.tsx'
import { percentile, ratesOf, runsPerSecond, total, type ReportPair } from './rates.ts'

/** From this length, the sender of the longest queue is named. */
const LONG_QUEUE = 10
const COLUMNS = ['Member', 'State', 'Runs/s#', 'p99#', 'Open#', 'Queued for it#', 'Revisions']

/** The member's address, or its id if it has left. */
export function nameOf({ members }: Overview, node: string): string {
  return members.find((member) => member.node === node)?.address ?? node
}

export function MemberState({ member }: { member: MemberSummary | undefined }): VNode {
  if (member === undefined) return <Badge tone="bad">gone</Badge>
  if (member.report === undefined) return <Badge tone="bad">unreachable</Badge>
  if (member.leaving) return <Badge tone="warn">leaving</Badge>
  if (!member.report.ready) return <Badge tone="warn">not ready</Badge>
  return member.report.problems.length > 0 ? <Badge tone="warn">has problems</Badge> : <Badge tone="good">ready</Badge>
}

export function Members({ overview, pairs }: { overview: Overview; pairs: readonly ReportPair[] }): VNode {
  // All members report the same dead peer. Show such a problem once, not in each row.
  const problems = overview.members.flatMap(({ report }) => [...new Set(report?.problems)])
  const shared = new Map([...Map.groupBy(problems, (problem) => problem)].filter(([, all]) => all.length > 1))
  return (
    <Panel title="Members" note="A slow member has a high p99, and its peers’ forwards queue up for it.">
      {Array.from(shared, ([problem, { length }]) => (
        <p key={problem} class="shared-problem">
          <Badge tone="warn">{length} members report:</Badge> {problem}
        </p>
      ))}
      <Table name="Members" columns={COLUMNS}>
        {overview.members.map((member) => (
          <MemberRow key={member.node} member={member} overview={overview} pairs={pairs} shared={shared} />
        ))}
      </Table>
    </Panel>
  )
}

interface RowProps {
  readonly member: MemberSummary
  readonly overview: Overview
  readonly pairs: readonly ReportPair[]
  /** The problems that are already shown above the table. */
  readonly shared: ReadonlyMap<string, unknown>
}

function MemberRow({ member, overview, pairs, shared }: RowProps): VNode {
  const { node, address, report, error, revisions } = member
  const rates = ratesOf(pairs.filter((pair) => pair.node === node))
  const queues = overview.members
    .map((peer) => ({
      from: peer.address,
      open: peer.report?.peerQueues.find((to) => to.address === address)?.open ?? 0,
    }))
    .sort((a, b) => b.open - a.open)
  const longest = queues[0]!
  return (
    <tr>
      <th scope="row">
        {address} <code class="note node-id">{node}</code>
      </th>
      <td class="prose">
        <MemberState member={member} />
        {(report?.problems.filter((problem) => !shared.has(problem)) ?? [error]).map((problem) => (
          <p key={problem} class="note">
            {problem}
          </p>
        ))}
      </td>
      <td class="number">{amount(rates && runsPerSecond(rates))}</td>
      <td class="number">{duration(percentile(rates && [...rates.send, ...rates.receive], 0.99))}</td>
      <td class="number">{amount(report && report.inFlight.sent + report.inFlight.received)}</td>
      <td class="number">
        {amount(total(queues.map(({ open }) => open)))}
        {longest.open >= LONG_QUEUE && (
          <p class="note">
            {amount(longest.open)} from {longest.from}
          </p>
        )}
      </td>
      <td>
        {revisions.map((revision) => (
          <div key={revision}>{revision}</div>
        ))}
      </td>
    </tr>
  )
}

import type { VNode } from 'preact'
import type { Overview } from '../api.ts'
import { age, amount, duration, percent } from './format.ts'
import { placeOf } from './holdings.ts'
import { Badge, type Tone } from './layout.tsx'
import { percentile, rateOfStatus, shareOf, total, type Rates } from './rates.ts'
import { stateOf, type SubscriptionState } from './subscription-state.ts'

interface Figure {
  readonly label: string
  readonly value: string
  /** Shown after the alarms, and in place of `otherwise`. */
  readonly detail?: string | undefined
  /** Each is shown unless its count is 0. */
  readonly alarms?: [count: number, tone: Tone, text: string][]
  readonly otherwise: string
}

export function Summary({ overview, rates }: { overview: Overview; rates: Rates | undefined }): VNode {
  return (
    <dl class="summary">
      {[...stateFigures(overview), ...trafficFigures(rates)].map(({ label, value, detail, alarms = [], otherwise }) => {
        const raised = alarms.filter(([count]) => count > 0)
        return (
          <div key={label} class="panel">
            <dt>{label}</dt>
            <dd class="figure">{value}</dd>
            <dd class="note">
              {raised.map(([count, tone, text]) => (
                <Badge key={text} tone={tone}>
                  {amount(count)} {text}
                </Badge>
              ))}
              {detail ?? (raised.length === 0 && otherwise)}
            </dd>
          </div>
        )
      })}
    </dl>
  )
}

function stateFigures({ members, contexts, subscriptions }: Overview): Figure[] {
  const places = contexts.flatMap((map) => map.holders.map((_, partition) => placeOf(map, partition)))
  const owned = places.filter(({ holder }) => holder !== undefined)
  const answering = new Set(members.filter(({ report }) => report).map(({ node }) => node))
  const ofMembers: Figure = {
    label: 'Members',
    value: amount(members.length),
    alarms: [
      [members.filter(({ report }) => !report).length, 'bad', 'unreachable'],
      [members.filter(({ report }) => report?.problems.length).length, 'warn', 'with problems'],
    ],
    otherwise: 'all answer',
  }
  const ofPartitions: Figure = {
    label: 'Partitions',
    value: amount(places.length),
    alarms: [
      [places.length - owned.length, 'bad', 'unowned'],
      [owned.filter(({ holder }) => !answering.has(holder!)).length, 'bad', 'unreachable'],
      [owned.filter(({ holder, planned }) => holder !== planned).length, 'warn', 'moving'],
    ],
    otherwise: 'all with their owners',
  }
  const unreported = members.length - answering.size
  return [ofMembers, ofPartitions, ...(subscriptions.length > 0 ? [lagFigure(subscriptions, unreported)] : [])]
}

function lagFigure(subscriptions: Overview['subscriptions'], unreportedMembers: number): Figure {
  const lag = total(subscriptions.map((each) => each.lag))
  const countOf = (state: SubscriptionState): number => subscriptions.filter((each) => stateOf(each) === state).length
  return {
    label: 'Subscription lag',
    value: amount(lag),
    detail: lag > 0 ? `oldest ${age(Math.max(...subscriptions.map(({ ageMs }) => ageMs)))}` : undefined,
    alarms: [
      [countOf('backing off'), 'bad', 'backing off'],
      [countOf('failing'), 'warn', 'failing'],
      [total(subscriptions.map(({ parkedCount }) => parkedCount)), 'bad', 'parked'],
      [countOf('not running'), 'warn', 'not running'],
      [unreportedMembers, 'warn', 'of the members not counted'],
    ],
    otherwise: 'nothing parked',
  }
}

function trafficFigures(rates: Rates | undefined): Figure[] {
  const perSecond = (status: string): number => (rates ? rateOfStatus(rates, status) : 0)
  // Clients do not report, so where they send everything, only the receivers have timed it.
  const hasOnlyForwards = rates?.send.size === 0 && rates.receive.size > 0
  const latency = hasOnlyForwards ? rates.receive : rates?.send
  return [
    {
      label: 'Results a second',
      value: amount(rates && total(rates.results.values())),
      alarms: [
        [perSecond('failed'), 'bad', 'failed'],
        [perSecond('unknown'), 'bad', 'unknown'],
        [perSecond('not-executed'), 'warn', 'not executed'],
      ],
      otherwise: rates ? `${amount(perSecond('committed'))} committed` : 'not measured yet',
    },
    {
      label: hasOnlyForwards ? 'p99 of forwards' : 'p99 of calls',
      value: duration(percentile(latency, 0.99)),
      otherwise: `p50 ${duration(percentile(latency, 0.5))}`,
    },
    {
      label: 'Degraded',
      value: percent(shareOf(rates, 'degraded')),
      alarms: [[rates?.routing.get('degraded') ?? 0, 'warn', 'a second']],
      otherwise: `${percent(shareOf(rates, 'forwarded'))} forwarded`,
    },
  ]
}

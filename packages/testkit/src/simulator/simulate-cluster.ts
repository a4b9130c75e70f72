import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import type { Subscription } from '@wow/kernel'
import { z } from 'zod'
import type { Violation } from '../history/history.ts'
import type { Coverage } from './journal.ts'
import { planFor } from './plan.ts'
import { Simulation } from './simulation.ts'
import { builtInWorkload, type Workload } from './workload.ts'

export interface SimulationOptions {
  readonly seed: number
  /** Default: a built-in aggregate that reaches every kind of result. */
  readonly workloads?: readonly Workload[] | undefined
  /** The seed picks their bounds, and faults for their handlers. Default: some built-in ones, unless there are `workloads`. */
  readonly subscriptions?: readonly Subscription[] | undefined
  /** How many nodes there are at the start. Default: the seed picks 1 to 7. */
  readonly nodes?: number | undefined
  /** Default: the seed picks 1 to 16. */
  readonly partitions?: number | undefined
  /** Which of the seed's faults to carry out, numbered from 1. Default: all. */
  readonly faults?: readonly number[] | undefined
}

export interface SimulationReport {
  readonly seed: number
  /** Empty when the run was right. */
  readonly violations: readonly Violation[]
  /** The numbers of the faults that were carried out. */
  readonly faults: readonly number[]
  /** A timeline, one event a line. */
  readonly trace: readonly string[]
  /** The hash of the trace. The same options give the same hash, in any process. */
  readonly hash: string
  readonly coverage: Coverage
}

const optionsSchema = z.strictObject({
  seed: z.int(),
  workloads: z
    .array(
      z.custom<Workload>(
        (value) => typeof (value as Workload)?.command === 'function',
        'must be made by defineWorkload',
      ),
    )
    .min(1)
    .default([builtInWorkload]),
  subscriptions: z
    .array(
      z.custom<Subscription>(
        (value) => (value as Subscription)?.ordered !== undefined,
        'must be made by defineSubscription or defineReaction',
      ),
    )
    .optional(),
  nodes: countOption.optional(),
  partitions: countOption.optional(),
  faults: z.array(countOption).optional(),
})

/** Runs real nodes under the load and the faults that the seed picks, on virtual time, and checks all that happened. */
export async function simulateCluster(options: SimulationOptions): Promise<SimulationReport> {
  const { seed, workloads, subscriptions, ...given } = parseOptions('simulateCluster', optionsSchema, options)
  const plan = planFor(seed, workloads, subscriptions)
  const {
    nodes = plan.options.nodes,
    partitions = plan.options.partitions,
    faults = plan.faults.map((_, index) => index + 1),
  } = given
  const stray = faults.find((number) => number > plan.faults.length)
  if (stray)
    throw new RangeError(`simulateCluster: the seed ${seed} has ${plan.faults.length} faults, so no fault ${stray}`)

  const simulation = new Simulation({ ...plan, options: { ...plan.options, nodes, partitions } })
  const { journal } = simulation
  journal.note('start', JSON.stringify({ ...plan.options, nodes, partitions }))
  await simulation.run(faults)
  return {
    seed,
    violations: journal.violations,
    faults,
    trace: journal.lines,
    hash: journal.hash,
    coverage: journal.coverage,
  }
}

/**
 * Runs a failing seed with fewer and fewer faults, and gives the report of a run that still shows the same kind of
 * violation. It tries no fault, each alone and each pair, and beyond that drops faults while any one can go.
 */
export async function minimizeFailure(options: SimulationOptions): Promise<SimulationReport> {
  let smallest = await simulateCluster(options)
  const kind = smallest.violations[0]?.kind
  async function shrinksTo(candidates: readonly (readonly number[])[]): Promise<boolean> {
    for (const faults of candidates.filter(({ length }) => length < smallest.faults.length)) {
      const report = await simulateCluster({ ...options, faults })
      if (!report.violations.some((violation) => violation.kind === kind)) continue
      smallest = report
      return true
    }
    return false
  }
  const { faults: all } = smallest
  const pairs = all.flatMap((first, index) => all.slice(index + 1).map((second) => [first, second]))
  if (kind === undefined || (await shrinksTo([[], ...all.map((one) => [one]), ...pairs]))) return smallest
  while (await shrinksTo(smallest.faults.map((_, index) => smallest.faults.toSpliced(index, 1))));
  return smallest
}

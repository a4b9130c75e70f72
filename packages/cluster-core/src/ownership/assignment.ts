/**
 * Who should own each partition, given who holds it now. Shares differ by at most one, and as few as possible move.
 *
 * Every node computes this for itself, at different moments. They agree because the plan stays the same while it is
 * carried out: releasing or acquiring any of the moved partitions, in any order, gives the same answer again.
 */
export function planOwners(nodes: readonly string[], holders: readonly (string | undefined)[]): (string | undefined)[] {
  const freeSlots = shares(nodes.toSorted(), holders)
  const plan = holders.map((holder) => {
    if (holder === undefined || !freeSlots.get(holder)) return undefined
    freeSlots.set(holder, freeSlots.get(holder)! - 1)
    return holder
  })
  const newOwners = [...freeSlots].flatMap(([node, free]) => Array<string>(free).fill(node))
  let next = 0
  return plan.map((owner) => owner ?? newOwners[next++])
}

function shares(nodes: readonly string[], holders: readonly (string | undefined)[]): Map<string, number> {
  const held = new Map<string | undefined, number>()
  for (const holder of holders) held.set(holder, (held.get(holder) ?? 0) + 1)
  const even = Math.floor(holders.length / nodes.length)
  // The remainder goes first to those who already hold it, so that it does not move.
  const holdsMore = (node: string): number => Number((held.get(node) ?? 0) > even)
  const favoured = new Set(
    nodes.toSorted((a, b) => holdsMore(b) - holdsMore(a)).slice(0, holders.length % nodes.length),
  )
  return new Map(nodes.map((node) => [node, even + Number(favoured.has(node))]))
}

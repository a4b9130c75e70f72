/** Gathers the items of one turn of the event loop, so that they cost one message. */
export function batched<Item>(flush: (items: Item[]) => void): (item: Item) => void {
  const waiting: Item[] = []
  return (item) => {
    if (waiting.push(item) === 1) setImmediate(() => flush(waiting.splice(0)))
  }
}

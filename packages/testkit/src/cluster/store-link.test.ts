import { virtualClock } from '@wow/channel-memory'
import { memoryStore } from '@wow/store-memory'
import { expect, test } from 'vitest'
import { CheckpointClient, CountedWrites } from '../contracts/checkpoints/checkpoint-client.ts'
import { randomDelay, StoreLink } from './store-link.ts'
import { VirtualProcess } from './virtual-process.ts'

async function linked() {
  const [world, store] = [virtualClock(), memoryStore()]
  const process = new VirtualProcess(world, 0)
  const link = new StoreLink({ world, process, travel: () => randomDelay(world, 1), rewinds: () => 0 })
  const direct = await new CheckpointClient(store.log, 'bank').register('start', 1)
  return {
    world,
    process,
    link,
    direct,
    checkpoints: link.to(store).log.checkpoints,
    timers: link.to(store).log.timers!,
  }
}

test("the log's faults also affect its checkpoints and timers", async () => {
  const { world, link, direct, checkpoints, timers } = await linked()
  link.faults.add({ kind: 'refuse', part: 'log' })
  const settled = Promise.allSettled([checkpoints.resume(direct.key), timers.postpone([])])
  await world.advance(10)
  expect(await settled).toMatchObject([{ reason: { unchanged: true } }, { reason: { unchanged: true } }])
})

test.for([
  ['frozen', 1],
  ['killed', 0],
] as const)('joined writes do not run while their process is %s', async ([state, callsAfterThaw]) => {
  const { world, process, direct, checkpoints } = await linked()
  const writes = new CountedWrites()
  void checkpoints.commit(direct.key, await direct.change({ 0: 1 }), writes)
  process.state = state
  await world.advance(10)
  expect([writes.calls, await direct.offsets()]).toEqual([0, [0]])
  process.thaw()
  await world.advance(10)
  expect([writes.calls, await direct.offsets()]).toEqual([callsAfterThaw, [callsAfterThaw]])
})

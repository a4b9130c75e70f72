import type { CheckpointStore } from '@wow/kernel'
import type { TableSet } from '../file/table-set.ts'
import { CheckpointReader } from './checkpoint-reader.ts'
import { CheckpointWriter } from './checkpoint-writer.ts'
import { Claims } from './claims.ts'
import { asFailedWrites } from './joined-writes.ts'

export function checkpointStore(tables: TableSet): CheckpointStore {
  const readers = tables.withQueries((connection) => new CheckpointReader(connection))
  const writers = tables.withQueries((connection) => new CheckpointWriter(connection))
  const claims = tables.withQueries((connection) => new Claims(connection))
  return {
    // Calls run one at a time anyway. Each further open call would be one more sync that a command has to wait for.
    maxOpenCalls: 1,
    register: (key, start) => writers.write((writer) => writer.register(key, start)),
    read: (key, request) => readers.read((reader) => reader.read(key, request)),
    async claim(key, claim) {
      if (await claims.read((queries) => queries.wouldChange(key, claim)))
        await claims.write((queries) => queries.claim(key, claim))
    },
    summarize: (service, node) => claims.read((queries) => queries.summarize(service, node)),
    commit(key, change, writes) {
      const outcome = writers.write((writer) => writer.commit(key, change, writes))
      return writes ? outcome.catch(asFailedWrites) : outcome
    },
    resume: (key, id) => writers.write((writer) => writer.resume(key, id)),
    skip: (...request) => writers.write((writer) => writer.skip(...request)),
    rewind: (...request) => writers.write((writer) => writer.rewind(...request)).catch(asFailedWrites),
    drop: (service, name) => writers.write((writer) => writer.drop(service, name)),
  }
}

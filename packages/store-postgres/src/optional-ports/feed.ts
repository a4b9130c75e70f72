import type { PartitionFeed, PartitionRow } from '@wow/kernel'
import type { Row } from '../connection/query-runner.ts'
import { createPager, returnPage, storedRowOf, toPages } from '../log/pages.ts'
import type { RoutineCaller } from '../routine-caller.ts'
import { bigintArray, integerArray } from '../sql/arrays.ts'

export function partitionFeed(routines: RoutineCaller): PartitionFeed {
  return {
    async read({ service, context }, requests, { maxRows, maxBytes }) {
      if (requests.length === 0) return []
      const partitions = integerArray(requests.map(({ partition }) => partition))
      const offsets = bigintArray(requests.map(({ afterOffset }) => afterOffset))
      const values = [service, context, partitions, offsets, maxRows, maxBytes]
      return toPages(await routines.read('wow_log_partition_pages', values), requests.length, partitionRowOf)
    },
  }
}

function partitionRowOf(row: Row): PartitionRow {
  return Object.assign(storedRowOf(row), { aggregate: row[17]!, id: row[18]! })
}

/** The aggregates' names are read once. In one snapshot, no row can be of a type that is not among them. */
export function feedRoutine(schema: string): string {
  const query = {
    page: '_n - 1',
    where: 'context_key = _context_key AND partition = _partitions[_n] AND partition_offset > _after[_n]',
    orderBy: 'partition_offset',
    extra: { aggregate: '_names[type_key]', id: 'id' },
  }
  return createPager(schema, query, {
    name: 'wow_log_partition_pages',
    oneSnapshot: true,
    parameters: { _service: 'text', _context: 'text', _partitions: 'integer[]', _after: 'bigint[]' },
    variables: '_context_key integer; _type_key integer; _name text; _names text[];',
    body: `
  FOR _context_key, _type_key, _name IN
    SELECT context_key, type_key, aggregate FROM ${schema}.wow_log_types WHERE service = _service AND context = _context
  LOOP
    _names[_type_key] := _name;
  END LOOP;
  FOR _n IN 1..cardinality(_partitions) LOOP${returnPage(schema, query)}
  END LOOP;`,
  })
}

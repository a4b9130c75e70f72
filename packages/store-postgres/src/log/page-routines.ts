// The routines that give whole rows in pages. Their columns are plain text: JSON would cost more on both sides.
import { createReader, textTable, type Routine } from '../sql/routines.ts'
import { ROW_BYTES, ROW_COLUMNS, selected } from './row-columns.ts'
import { STREAM_PARAMETERS, typeKey } from './stream-arguments.ts'

const STORED = ['partition_offset', ...ROW_COLUMNS.map(({ name }) => name)]
const PAYLOAD_BYTES = ['events', 'answer', 'meta'].map((name) => `coalesce(octet_length(_row_${name}), 0)`).join(' + ')

interface PageQuery {
  /** The number of the page, from 0. */
  readonly page: string
  readonly where: string
  readonly orderBy: string
  /** Names and expressions of text columns that follow the stored ones. */
  readonly extra?: Readonly<Record<string, string>>
}

function outputsOf({ extra = {} }: PageQuery): string[] {
  return ['page', ...STORED, ...Object.keys(extra)].map((name) => `_row_${name}`)
}

/** The loop's cursor reads little past the row that reaches a limit. That row is marked, and ends the call. */
function givePage(schema: string, query: PageQuery): string {
  const stored = ['partition_offset', ...ROW_COLUMNS.map(selected)]
  const values = [query.page, ...stored].map((value) => `(${value})::text`).concat(Object.values(query.extra ?? {}))
  return `
  FOR ${outputsOf(query).join(', ')} IN
    SELECT ${values.join(', ')} FROM ${schema}.wow_log AS log
    WHERE ${query.where} ORDER BY log.${query.orderBy} LIMIT _max_rows
  LOOP
    _max_rows := _max_rows - 1;
    _max_bytes := _max_bytes - (${PAYLOAD_BYTES} + ${ROW_BYTES});
    IF _max_rows <= 0 OR _max_bytes <= 0 THEN
      _spent := 'spent';
      RETURN NEXT;
      RETURN;
    END IF;
    RETURN NEXT;
  END LOOP;`
}

function createPager(schema: string, query: PageQuery, routine: Routine): string {
  const parameters = { ...routine.parameters, _max_rows: 'bigint', _max_bytes: 'bigint' }
  return createReader(schema, { ...routine, parameters, streams: true }, textTable(['_spent', ...outputsOf(query)]))
}

function readHistory(schema: string): string {
  const query = { page: '0', where: 'type_key = _type_key AND id = _id AND position > _after', orderBy: 'position' }
  return createPager(schema, query, {
    name: 'wow_log_history_page',
    parameters: { ...STREAM_PARAMETERS, _after: 'bigint' },
    variables: `_type_key integer := ${typeKey(schema)};`,
    body: givePage(schema, query),
  })
}

/** The aggregates' names are read once. In one snapshot, no row can be of a type that is not among them. */
function readPartitions(schema: string): string {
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
  FOR _n IN 1..cardinality(_partitions) LOOP${givePage(schema, query)}
  END LOOP;`,
  })
}

export function pageRoutines(schema: string): string[] {
  return [readHistory(schema), readPartitions(schema)]
}

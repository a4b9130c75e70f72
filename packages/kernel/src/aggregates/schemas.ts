import type { StandardSchemaV1 } from '@standard-schema/spec'

export type Schemas = Readonly<Record<string, StandardSchemaV1>>
export type Input<Schema extends StandardSchemaV1> = StandardSchemaV1.InferInput<Schema>
export type Output<Schema extends StandardSchemaV1> = StandardSchemaV1.InferOutput<Schema>

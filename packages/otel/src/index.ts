export { otelObserver } from './otel-observer.ts'
export type { OtelOptions } from './providers.ts'

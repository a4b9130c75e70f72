export { consoleFetchHandler, consoleHandler, type ConsoleOptions } from './handlers.ts'
export type { Inspectable } from './site.ts'
export { startConsole, type RunningConsole, type StartConsoleOptions } from './start-console.ts'

export { account } from './account.ts'
export { bankApp } from './app.ts'
export { openPool } from './pool.ts'

export { account } from './account.ts'
export { bankApp } from './app.ts'

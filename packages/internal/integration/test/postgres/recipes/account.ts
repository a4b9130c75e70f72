export { account } from '../../sqlite/recipes/account.ts'

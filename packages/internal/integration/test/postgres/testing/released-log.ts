import { readFileSync } from 'node:fs'
import { changeUrl, sql, uniqueName } from './database.ts'

/** The schema that the dump fills. */
export const SHOP = { schema: 'shop' }

/** Gives its URL. */
export async function newDatabase(serverUrl: string): Promise<string> {
  const pathname = uniqueName()
  await sql(serverUrl, `CREATE DATABASE ${pathname}`)
  return changeUrl(serverUrl, { pathname })
}

/** A new database with the first release's log, of format 4. */
export async function releasedDatabase(serverUrl: string): Promise<string> {
  const url = await newDatabase(serverUrl)
  const dump = readFileSync(new URL('../../promises/stored/1.0.0/shop.sql', import.meta.url), 'utf8')
  await sql(url, dump)
  return url
}

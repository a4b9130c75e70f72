import { randomUUID } from 'node:crypto'
import { describe, test } from 'vitest'

/** Called once for each check, inside its test, so `onTestFinished` can clean up. Returns an adapter not yet opened. */
export type AdapterFactory<Adapter> = () => Adapter | Promise<Adapter>

/** By name. Each gets an open adapter and a service name of its own, so all of them may share one database. */
export type Checks<Adapter> = Readonly<Record<string, (adapter: Adapter, service: string) => Promise<void>>>

export interface Openable {
  open?(): Promise<void>
  close(): Promise<void>
}

export async function runCheck<Adapter extends Openable>(
  check: Checks<Adapter>[string],
  adapter: Adapter,
): Promise<void> {
  await adapter.open?.()
  try {
    await check(adapter, `service-${randomUUID()}`)
  } finally {
    await adapter.close()
  }
}

export function registerChecks<Adapter extends Openable>(
  title: string,
  checks: Checks<Adapter>,
  create: AdapterFactory<Adapter>,
): void {
  describe(`${title}`, () => {
    for (const [name, check] of Object.entries(checks)) {
      // oxlint-disable-next-line vitest/expect-expect -- the assertions are in the check
      test(`${name}`, async () => runCheck(check, await create()))
    }
  })
}

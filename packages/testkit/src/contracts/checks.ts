import { randomUUID } from 'node:crypto'
import { describe, test } from 'vitest'

/** Makes an adapter that is not yet open. It runs inside each test, so it can clean up with `onTestFinished`. */
export type AdapterFactory<Adapter> = () => Adapter | Promise<Adapter>

/** Checks by name. Each gets an open adapter and its own service name, so all may share one database. */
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
  reasonToSkip?: (adapter: Adapter) => string | undefined,
): void {
  describe(`${title}`, () => {
    for (const [name, check] of Object.entries(checks)) {
      // oxlint-disable-next-line vitest/expect-expect -- the assertions are in the check
      test(`${name}`, async ({ skip }) => {
        const adapter = await create()
        const reason = reasonToSkip?.(adapter)
        if (reason !== undefined) skip(reason)
        await runCheck(check, adapter)
      })
    }
  })
}

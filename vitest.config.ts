import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { defineConfig } from 'vitest/config'

// Shared by every package. CI adds up the JSON reports.
export default defineConfig({
  test: {
    include: ['{src,test}/**/*.test.ts'],
    reporters: ['default', 'json'],
    outputFile: { json: '.test-report.json' },
    // The default would leave one core unused.
    maxWorkers: availableParallelism(),
    // These only end a test that hangs. Two packages are tested at a time, so a test may get a small share of a core.
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000, interval: 10 } },
    // Speeds up the start of the many Node.js processes that tests run. A test that sets a child's `env` passes it on.
    env: { NODE_COMPILE_CACHE: join(import.meta.dirname, 'node_modules/.cache/node') },
    // Sibling packages run as built, the way that users get them.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
  },
})

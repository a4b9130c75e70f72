// Adds up the test reports. Its arguments are the steps that failed, which are counted when no test did.
import { existsSync, globSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const problems = process.argv.slice(2).map((step) => `The step ${step} failed.`)
const totals = { passed: 0, failed: 0, skipped: 0 }

for (const folder of globSync('{packages,packages/internal,examples}/*/package.json').map(dirname)) {
  if (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).scripts?.test === undefined) continue
  const file = join(folder, '.test-report.json')
  if (!existsSync(file)) {
    problems.push(`The tests of ${folder} did not run.`)
    continue
  }
  const report = JSON.parse(readFileSync(file, 'utf8'))
  totals.passed += report.numPassedTests
  totals.failed += report.numFailedTests
  totals.skipped += report.numPendingTests + report.numTodoTests
}

if (totals.skipped > 0) problems.push('Some tests were skipped, and here every test must run.')
for (const problem of problems) console.error(problem)
const failed = totals.failed || problems.length
console.log(`${totals.passed} passed, ${failed} failed${totals.skipped > 0 ? `, ${totals.skipped} skipped` : ''}`)
process.exitCode = failed > 0 ? 1 : 0

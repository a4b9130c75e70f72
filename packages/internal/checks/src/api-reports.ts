// Compares each entry point's built declarations with its report. With --update it writes the reports instead.
import { globSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor'
import { CHECKOUT, entryPoints, publicPackages } from './workspace.ts'

const REPORTS = join(CHECKOUT, 'packages/internal/checks/api')
const { update } = parseArgs({ options: { update: { type: 'boolean', default: false } } }).values

interface Entry {
  readonly folder: string
  readonly types: string
  readonly report: string
}

function extract({ folder, types, report }: Entry, reportTempFolder: string): boolean {
  const declarations = join(folder, types)
  const compilerOptions = { target: 'es2024', module: 'nodenext', types: ['node'], strict: true, skipLibCheck: true }
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: declarations,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [declarations] } },
      apiReport: {
        enabled: true,
        reportFileName: report,
        reportFolder: REPORTS,
        reportTempFolder,
        // A type that is reachable through an export is part of the API, named or not.
        includeForgottenExports: true,
      },
      messages: { compilerMessageReporting: { default: { logLevel: ExtractorLogLevel.Error } } },
    },
  })
  return Extractor.invoke(config, { localBuild: update, printApiReportDiff: !update }).succeeded
}

const entries = publicPackages().flatMap((manifest) =>
  entryPoints(manifest).map(({ specifier, types }) => ({
    folder: join(CHECKOUT, manifest.folder),
    types,
    report: `${specifier.split('/').slice(1).join('.')}.api.md`,
  })),
)

mkdirSync(REPORTS, { recursive: true })
const temporary = mkdtempSync(join(tmpdir(), 'wow-api-'))
const problems: string[] = []
try {
  for (const entry of entries) if (!extract(entry, temporary)) problems.push(entry.report)
} finally {
  rmSync(temporary, { recursive: true })
}

for (const file of globSync(join(REPORTS, '*.api.md'))) {
  if (entries.some(({ report }) => report === basename(file))) continue
  if (update) rmSync(file)
  else problems.push(basename(file))
}

if (problems.length === 0) console.log(`The ${entries.length} API reports are up to date.`)
else console.error(`Not up to date: ${problems.join(', ')}. If the change is meant, run \`pnpm api:update\`.`)
process.exitCode = problems.length > 0 ? 1 : 0

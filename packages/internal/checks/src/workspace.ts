import { globSync, readFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

export const CHECKOUT: string = resolve(import.meta.dirname, '../../../..')

export interface Manifest {
  readonly name: string
  readonly version: string
  readonly private?: boolean
  readonly exports: Record<string, { readonly types: string }>
  readonly peerDependencies?: Record<string, string>
  readonly devDependencies?: Record<string, string>
}

export interface PublicPackage extends Manifest {
  /** From the root of the workspace. */
  readonly folder: string
}

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

export function publicPackages(root: string = CHECKOUT): PublicPackage[] {
  return globSync('packages/*/package.json', { cwd: root })
    .sort()
    .map(dirname)
    .map((folder) => ({ ...readManifest(join(root, folder)), folder }))
    .filter((manifest) => !manifest.private)
}

/** What users import, each with its file of declarations. */
export function entryPoints({ name, exports }: Manifest): { specifier: string; types: string }[] {
  return Object.entries(exports).map(([path, { types }]) => ({ specifier: name + path.slice(1), types }))
}

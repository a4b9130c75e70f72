/** A version, and the token of the row that made it. A version alone is used again after the database has lost commits. */
export interface VersionIdentity {
  readonly version: number
  /** 0 for version 0. */
  readonly versionToken: number
}

/** Callers keep these, as in an `ETag`. */
export function tagOf({ version, versionToken }: VersionIdentity): string {
  return `${version}.${versionToken}`
}

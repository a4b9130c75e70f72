import type { Logger } from '@wow/cluster-core'

/** Tests cause failures on purpose, so their nodes do not print them. */
export const silentLogger: Logger = { info() {}, warn() {}, error() {} }

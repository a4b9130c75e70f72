import { contractsOnSharedTables } from '../testing/contracts.ts'
import { onPinnedVersions } from '../testing/versions.ts'

onPinnedVersions('the store', (server) => contractsOnSharedTables('postgresStore', () => server().url))

import type { Format } from '../sql/format.ts'
import { leaseMigrations } from './lease-migrations.ts'
import { leaseRoutines } from './lease-routines.ts'

export const leaseFormat: Format = {
  name: 'lease',
  migrations: leaseMigrations,
  routines: leaseRoutines,
  privileges: {
    wow_lease_services: ['SELECT', 'INSERT'],
    wow_lease_members: ['SELECT', 'INSERT', 'UPDATE', 'DELETE'],
    wow_lease_member_details: ['SELECT', 'INSERT', 'UPDATE'],
    wow_leases: ['SELECT', 'INSERT', 'UPDATE'],
  },
}

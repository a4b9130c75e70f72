import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
const CA_CONFIG = `[ca]
default_ca = test
[test]
database = index
serial = serial
new_certs_dir = .
default_md = sha256
unique_subject = no
copy_extensions = copy
policy = any
[any]
commonName = supplied
`

/** A throwaway CA, made with the `openssl` program. */
export function authority(name: string) {
  const folder = mkdtempSync(join(tmpdir(), 'wow-tls-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const openssl = (args: string) => execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'pipe' })
  const read = (file: string) => readFileSync(join(folder, file), 'utf8')
  for (const [file, text] of Object.entries({ config: CA_CONFIG, index: '', serial: '01\n' })) {
    writeFileSync(join(folder, file), text)
  }
  openssl(`req -x509 ${NEW_KEY} -keyout ca.key -out ca.pem -days 2 -subj /CN=${name}`)
  const ca = read('ca.pem')

  function issue({ altName = 'IP:127.0.0.1', expired = false } = {}) {
    const validity = expired ? '-startdate 20200101000000Z -enddate 20200102000000Z' : '-days 1'
    openssl(`req ${NEW_KEY} -keyout key -out request -subj /CN=node -addext subjectAltName=${altName}`)
    openssl(`ca -batch -notext -config config -cert ca.pem -keyfile ca.key -in request -out cert ${validity}`)
    return { key: read('key'), cert: read('cert'), ca }
  }

  return { ca, issue }
}

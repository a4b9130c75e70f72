import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { freePort } from '@wow/rig/loopback'
import { until } from './until.ts'

export const NO_REDIS = 'redis-server was not found. Install it with `apt-get install redis-server`'

export function hasRedis(): boolean {
  return spawnSync('redis-server', ['--version']).status === 0
}

/** A throwaway server on loopback. Like PostgreSQL, it syncs each write before it answers. */
export async function startRedis(folder: string): Promise<{ port: number; stop(): Promise<void> }> {
  const port = await freePort()
  const settings = { bind: '127.0.0.1', port, dir: folder, appendonly: 'yes', appendfsync: 'always', save: '' }
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)])
  const server = spawn('redis-server', args, { stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(server, 'exit')
  const kill = (): void => void server.kill('SIGKILL')
  process.on('exit', kill)
  let output = ''
  server.stdout.on('data', (text) => (output += text))
  await until('Redis has started', () => {
    if (server.exitCode !== null) throw new Error(`redis-server ended as it started:\n${output}`)
    return output.includes('Ready to accept connections')
  })
  return {
    port,
    async stop() {
      process.off('exit', kill)
      kill()
      await exited
    },
  }
}

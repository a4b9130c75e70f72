import { fork } from 'node:child_process'
import { on, once } from 'node:events'
import { onTestFinished } from 'vitest'
import type { Job } from './child-main.ts'

/** Resolves once the process has loaded. It starts its job when it is told to. */
export async function startChild(job: Job, path: string, name = 'child') {
  const child = fork(new URL('child-main.ts', import.meta.url), [job, path, name], { execArgv: ['--no-warnings'] })
  const exited = once(child, 'exit')
  const messages = on(child, 'message', { close: ['disconnect'] })
  const kill = async () => {
    child.kill('SIGKILL')
    await exited
  }
  const next = async <T>() => {
    const { done, value } = await messages.next()
    if (done) throw new Error(`The ${job} process ended early`)
    return value[0] as T
  }
  onTestFinished(kill)
  await next()
  return { tell: () => void child.send('next'), next, kill, exitCode: async () => (await exited)[0] as number | null }
}

// The two ends of a command's way through a node, for whoever watches. With nobody watching, neither is called.
import type { Command } from '../command.ts'
import type { Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import type { Forward, Reply, Riders } from '../wire.ts'

export function isObserved({ activity, reporter }: Runtime): boolean {
  return activity.isRecording || reporter.hasStages
}

export function observeSend(
  { activity, reporter, clock }: Runtime,
  { command, riders }: { readonly command: Partial<Command>; readonly riders: Riders | undefined },
  route: (riders: Riders | undefined) => Promise<Result>,
): Promise<Result> {
  const startedAt = activity.isRecording ? clock.now() : undefined
  const span = reporter.begin({ name: 'send', command })
  return route(span?.trace === undefined ? riders : { ...riders, trace: span.trace }).then((result) => {
    span?.end(result)
    if (startedAt === undefined) return result
    activity.count(result, 1)
    activity.time('send', clock.now() - startedAt)
    return result
  })
}

export function observeReceive(
  { activity, reporter, clock }: Runtime,
  { command, trace }: Pick<Forward, 'command' | 'trace'>,
  receive: (trace: string | undefined) => Reply | Promise<Reply>,
): Reply | Promise<Reply> {
  const startedAt = activity.isRecording ? clock.now() : undefined
  const span = reporter.begin({ name: 'receive', command, parent: trace })
  const end = (reply: Reply): Reply => {
    span?.end(reply.result ?? { status: 'refused', code: reply.refused })
    if (startedAt === undefined || reply.result === undefined) return reply
    activity.count(reply.result, 1)
    activity.time('receive', clock.now() - startedAt)
    return reply
  }
  const reply = receive(span?.trace ?? trace)
  return reply instanceof Promise ? reply.then(end) : end(reply)
}

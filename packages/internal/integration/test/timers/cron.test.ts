import { expect, test, vi, onTestFinished } from 'vitest'
import { alarms, DAY } from './testing/alarms.ts'

async function ticks(cron: string, timeZone: string | undefined, from: string, days: number) {
  const { cluster, send, rings } = await alarms({ nodes: 1 })
  await cluster.advance(Date.parse(from) - cluster.clock.wallNow())
  await send({ set: { beat: { cron, timeZone } } })
  await cluster.advance(days * DAY)
  return (await rings()).map(({ dueAt }) => new Date(dueAt).toISOString().slice(5, 16))
}

test.for([
  ['30 2 * * *', 'Europe/Berlin', '2030-03-30T12:00Z', ['03-31T01:00', '04-01T00:30']],
  ['30 2 * * *', 'Europe/Berlin', '2030-10-26T12:00Z', ['10-27T00:30', '10-28T01:30']],
  ['0,30 2 * * *', 'Europe/Berlin', '2030-03-30T12:00Z', ['03-31T01:00', '04-01T00:00', '04-01T00:30']],
  ['0,30 2 * * *', 'Europe/Berlin', '2030-10-26T12:00Z', ['10-27T00:00', '10-27T00:30', '10-28T01:00', '10-28T01:30']],
  ['0 2,3 * * *', 'Europe/Berlin', '2030-03-30T12:00Z', ['03-31T01:00', '04-01T00:00', '04-01T01:00']],
  ['30 1 * * *', 'America/New_York', '2030-11-02T12:00Z', ['11-03T05:30', '11-04T06:30']],
  ['30 2 * * *', 'America/New_York', '2030-03-09T12:00Z', ['03-10T07:00', '03-11T06:30']],
  ['0 0 * * *', 'America/Santiago', '2030-09-07T12:00Z', ['09-08T04:00', '09-09T03:00']],
  ['15 2 * * *', 'Australia/Lord_Howe', '2030-10-05T00:00Z', ['10-05T15:30', '10-06T15:15']],
] as const)('%s in %s fires once around the change of clocks after %s', async ([cron, timeZone, from, expected]) => {
  expect(await ticks(cron, timeZone, from, 2)).toEqual(expected)
})

test('a timer that is set in the second run of a repeated hour does not fire that hour again', async () => {
  expect(await ticks('30 2 * * *', 'Europe/Berlin', '2030-10-27T01:10Z', 1.5)).toEqual(['10-28T01:30'])
})

test.for([
  ['2030-03-30T23:45Z', ['03-31T00:00', '03-31T00:30', '03-31T01:00', '03-31T01:30', '03-31T02:00', '03-31T02:30']],
  ['2030-10-26T23:45Z', ['10-27T00:00', '10-27T00:30', '10-27T02:00', '10-27T02:30']],
] as const)('a text for every half hour fires each local time once after %s', async ([from, expected]) => {
  expect(await ticks('*/30 * * * *', 'Europe/Berlin', from, 1 / 8)).toEqual(expected)
})

test("the time zone is UTC by default, whatever the machine's", async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(new Date(0).getHours()).toBe(9)
  expect(await ticks('7 3 * * *', undefined, '2030-06-01T12:00Z', 1)).toEqual(['06-02T03:07'])
})

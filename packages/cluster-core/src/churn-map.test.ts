import { expect, test } from 'vitest'
import { ChurnMap } from './churn-map.ts'

test('a churn map keeps its entries, in order, however many others come and go', () => {
  const map = new ChurnMap<number, string>()
  map.set(-1, 'stays')
  for (let key = 0; key < 10_000; key++) {
    map.set(key, `value ${key}`)
    if (key >= 2) map.delete(key - 2)
  }
  expect(map.values()).toEqual(['stays', 'value 9998', 'value 9999'])
  expect([map.size, map.get(-1), map.get(5)]).toEqual([3, 'stays', undefined])
})

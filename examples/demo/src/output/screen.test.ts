import { expect, test } from 'vitest'
import { Screen } from './screen.ts'

/** What a terminal would show. */
function terminal(columns: number) {
  let written = ''
  const screen = new Screen({ isTTY: true, columns, write: (text) => (written += text) })
  return { screen, lines: () => written.split('\n').map((line) => line.split('\r\x1b[K').at(-1)) }
}

test('a warning is wrapped, and appears above the bar', () => {
  const { screen, lines } = terminal(50)
  screen.progress(1, 10)
  screen.aside('node-1', 'The member at 127.0.0.1:4000 cannot be reached, so look into it')
  screen.progress(5, 10)
  expect(lines()).toEqual([
    '  node-1 | The member at 127.0.0.1:4000 cannot be',
    '  node-1 | reached, so look into it',
    '  [###############...............] 5 of 10',
  ])
})

test('a bar never wraps, and is gone once progress ends', () => {
  const { screen, lines } = terminal(20)
  screen.progress(1, 10)
  expect(lines()).toEqual(['  [###.............'])
  screen.endProgress()
  expect(lines()).toEqual([''])
})

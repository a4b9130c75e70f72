// What an open page does: it fetches the overview once a second. In a process of its own, as a browser is.
async function poll(): Promise<void> {
  const response = await fetch(`${process.argv[2]}overview.json`)
  process.send!(await response.text())
}

process.on('disconnect', () => process.exit())
await poll()
setInterval(poll, 1000)

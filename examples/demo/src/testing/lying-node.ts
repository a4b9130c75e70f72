// Preloaded into the demo's processes: each tells the demo a wrong version for one request.
const send = process.send?.bind(process)
if (send !== undefined) {
  process.send = (message, callback) => {
    for (const { value } of message.returns ?? []) if (value?.requestId === 'request-0') value.version++
    return send(message, callback)
  }
}

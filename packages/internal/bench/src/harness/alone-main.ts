// The entry point of a process that `alone` starts.
const [module, task, config] = process.argv.slice(2)
const result: unknown = await (await import(module!))[task!](JSON.parse(config!))
console.log(JSON.stringify(result ?? null))

/** The machine's clock as SQLite reads it: the same for every process, even if `Date.now` was replaced. */
export const NOW_MS = `round(unixepoch('subsec') * 1000)`

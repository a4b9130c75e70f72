export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`
}

/** Dollar quoting means the same under every server setting, and keeps nested bodies readable. */
export function literal(text: string): string {
  for (let count = 0; ; count++) {
    const opening = `$wow${count}`
    if (!text.includes(opening)) return `${opening}$${text}${opening}$`
  }
}

/** Keeps what `create` returns, and creates it again on the first use after the connection has reopened. */
export function perGeneration<T>(generation: () => number, create: () => T): () => T {
  let value = create()
  let createdIn = generation()
  return () => {
    if (createdIn !== generation()) {
      value = create()
      createdIn = generation()
    }
    return value
  }
}

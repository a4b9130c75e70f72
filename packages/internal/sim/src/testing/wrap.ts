type Method = (...args: never[]) => unknown

/** An object that has the given members, and takes all others from `sound`. Unlike a copy, it works for class instances. */
export function overlay<Sound extends object>(sound: Sound, changes: NoInfer<Partial<Sound>> | undefined): Sound {
  if (changes === undefined) return sound
  return new Proxy({ ...changes } as Sound, {
    has: (own, name) => name in own || name in sound,
    get(own, name) {
      if (Object.hasOwn(own, name)) return Reflect.get(own, name)
      const member: unknown = Reflect.get(sound, name)
      return typeof member === 'function' ? member.bind(sound) : member
    },
  })
}

/** Replaces a method for all instances of a class. `wrap` gets the sound method, bound to the instance. */
export function wrapMethod<Name extends string, Instance extends Record<Name, Method>>(
  { name: className, prototype }: { readonly name: string; readonly prototype: Instance },
  name: Name,
  wrap: (sound: Instance[Name], instance: Instance) => Instance[Name],
): void {
  const sound = prototype[name]
  if (typeof sound !== 'function') throw new Error(`${className} has no method ${name}. Plant the fault elsewhere.`)
  prototype[name] = function (this: Instance, ...args) {
    return wrap(sound.bind(this) as Instance[Name], this)(...args)
  } as Instance[Name]
}

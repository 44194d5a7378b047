// Typed events. `on` returns the function that unsubscribes.

export interface Emitter<Events> {
  on<Name extends keyof Events>(this: void, name: Name, listener: (detail: Events[Name]) => void): () => void;
  emit<Name extends keyof Events>(this: void, name: Name, detail: Events[Name]): void;
}

/** All listeners are dropped when `signal` aborts. */
export function createEmitter<Events>(signal: AbortSignal): Emitter<Events> {
  const target = new EventTarget();
  return {
    on(name, listener) {
      const handle = (event: Event) => listener((event as CustomEvent).detail);
      target.addEventListener(String(name), handle, { signal });
      return () => target.removeEventListener(String(name), handle);
    },
    emit: (name, detail) => void target.dispatchEvent(new CustomEvent(String(name), { detail })),
  };
}

// Calls into a worker through comlink, adding what comlink lacks: calls reject if the worker fails or is terminated.
import { releaseProxy, wrap, type Remote } from "comlink";

/** `name` begins the message if the worker itself fails. */
export function connect<Api>(worker: Worker, name: string) {
  const api = wrap<Api>(worker);
  const pending = new Set<(reason: unknown) => void>();
  let failure: { reason: unknown } | undefined;
  function terminate(reason: unknown = new Error("the worker was stopped")): void {
    if (failure) return;
    failure = { reason };
    // Until then comlink holds the worker, and through its listeners the caller's whole world.
    api[releaseProxy]();
    worker.onerror = null;
    worker.terminate();
    for (const reject of pending) reject(reason);
  }
  worker.onerror = ({ message }) => terminate(new Error(`${name}: ${message || "the worker could not be loaded"}`));

  const call = <Result>(invoke: (api: Remote<Api>) => Promise<Result>) =>
    new Promise<Result>((resolve, reject) => {
      if (failure) return reject(failure.reason);
      pending.add(reject);
      void invoke(api)
        .then(resolve, reject)
        .finally(() => pending.delete(reject));
    });
  return { call, terminate };
}

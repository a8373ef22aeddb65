import { type Remote, transfer, wrap } from "comlink";

/** A worker's functions, and a promise that is rejected if its script fails. */
export function employ<T>(worker: Worker): [remote: Remote<T>, failure: Promise<never>] {
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message || "a script could not be loaded"));
  });
  return [wrap<T>(worker), failure];
}

/** Marks the typed arrays within a value to be moved to the other thread, rather than copied. */
export function handOver<T extends object>(value: T): T {
  const buffers = (part: unknown): ArrayBufferLike[] =>
    ArrayBuffer.isView(part)
      ? [part.buffer]
      : part && typeof part === "object"
        ? Object.values(part).flatMap(buffers)
        : [];
  return transfer(value, [...new Set(buffers(value))]);
}

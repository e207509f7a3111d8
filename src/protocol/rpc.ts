import { createBirpc, type BirpcReturn } from 'birpc';
import { errorOf, failureOf, type Failure } from './failure';

/** One end of the link between two threads. */
export interface Channel {
  post(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
}

/**
 * Offers `functions` to the other end, and returns that end's. A `Fault` or a `Cancelled` that one of them throws
 * arrives as one. A call may take any time.
 */
export function connect<Remote extends object, Local extends object = object>(
  channel: Channel,
  functions: Local,
): BirpcReturn<Remote, Local> {
  return createBirpc<Remote, Local>(functions, {
    post: (message) => channel.post(message),
    on: (listener) => channel.onMessage(listener),
    // `e` is where birpc puts what was thrown.
    serialize: (message: { e?: unknown }) => (message.e ? { ...message, e: failureOf(message.e) } : message),
    deserialize: (message: { e?: Failure }) => (message.e ? { ...message, e: errorOf(message.e) } : message),
    // A result that cannot be sent fails its call, and not the thread. Only then does birpc name the function.
    onGeneralError: (_error, name) => name !== undefined,
    timeout: -1,
  });
}

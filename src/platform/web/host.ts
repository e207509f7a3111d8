import { Fault } from '../../core/problem';
import type { ExtensionHost } from '../host';
import { startWorker } from './threads';

/**
 * `readWorker` gives the worker's script. It is run from a Blob's URL, since a worker may not be loaded from another
 * origin, which is where an extension's files are served from.
 */
export function webHost(readWorker: () => Promise<Uint8Array>): ExtensionHost {
  let script: string | undefined;
  const load = async () =>
    URL.createObjectURL(new Blob([(await readWorker()) as Uint8Array<ArrayBuffer>], { type: 'text/javascript' }));

  return {
    async startEngine() {
      script ??= await load().catch(({ message }: Error) => {
        throw new Fault(`Classify CSV could not load its own files (${message}). Check the connection, and try again.`);
      });
      try {
        return startWorker({ role: 'engine', script });
      } catch {
        throw new Fault(
          'This browser does not let an extension start a worker, which fitting needs. Use a current Chrome, Edge, Firefox or Safari, or desktop VS Code.',
        );
      }
    },
  };
}

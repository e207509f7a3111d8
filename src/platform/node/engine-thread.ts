import { parentPort } from 'node:worker_threads';
import { createEngine } from '../../engine/engine';
import type { Files } from '../../engine/ports/platform';
import type { HostFiles } from '../../protocol/calls';
import { serveEngine } from '../../protocol/connection';
import { hostedFiles } from '../hosted-files';
import { isUri } from '../locations';
import { nodeFiles } from './files';
import { nodePlatform } from './platform';
import { channelOf } from './threads';

/** Paths go straight to the disk, and URIs through the editor. */
function allFiles(host: HostFiles): Files {
  const hosted = hostedFiles(host);
  const at = (location: string) => (isUri(location) ? hosted : nodeFiles);
  return {
    ...nodeFiles,
    isVirtual: isUri,
    stamp: (location) => at(location).stamp(location),
    size: (location) => at(location).size(location),
    read: (location, start, end) => at(location).read(location, start, end),
    write: (location, content, inputs) => at(location).write(location, content, inputs),
    portable: (folder) => at(folder).portable(folder),
  };
}

serveEngine((host) => createEngine({ ...nodePlatform(), files: allFiles(host) }), channelOf(parentPort!));

import { parentPort } from 'node:worker_threads';
import { serveBatches } from '../../engine/pool/batch-state';
import { nodeFiles } from './files';
import { channelOf } from './threads';

serveBatches(nodeFiles, channelOf(parentPort!));

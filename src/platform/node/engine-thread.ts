import { parentPort } from 'node:worker_threads';
import { createEngine } from '../../engine/engine';
import { serveEngine } from '../../protocol/connection';
import { nodePlatform } from './platform';
import { channelOf } from './threads';

serveEngine(() => createEngine(nodePlatform()), channelOf(parentPort!));

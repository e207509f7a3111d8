// Bundles each runtime into dist/.   node scripts/build.mjs [--watch] [BUNDLE...]
import { parseArgs } from 'node:util';
import esbuild from 'esbuild';
import { BROWSER_BUILDS } from './browser-builds.mjs';
import { buildKernels } from './build-kernels.mjs';
import { buildNotices } from './build-notices.mjs';
import { buildSchema } from './build-schema.mjs';

const node = { platform: 'node', target: 'node20', format: 'cjs', mainFields: ['module', 'main'] };
// The editor hands its API to modules that are loaded by `require`.
const byRequire = { supported: { 'dynamic-import': false } };
const browser = { platform: 'browser', target: 'es2022', format: 'iife' };
const web = { ...browser, alias: BROWSER_BUILDS };
// Only some sites allow shared memory. The web's worker does without it on all of them, and so works one way.
const unshared = { js: 'delete self.SharedArrayBuffer;' };

const bundles = {
  extension: { ...node, ...byRequire, entry: 'src/node-extension.ts', external: ['vscode', './node-editor'] },
  'node-editor': { ...node, entry: 'src/node-editor.ts', external: ['vscode'] },
  cli: { ...node, entry: 'src/cli/main.ts', banner: { js: '#!/usr/bin/env node' } },
  worker: { ...node, entry: 'src/platform/node/engine-thread.ts' },
  'pool-thread': { ...node, entry: 'src/platform/node/pool-thread.ts' },
  'web-extension': { ...web, entry: 'src/web-extension.ts', format: 'cjs', external: ['vscode'] },
  'web-worker': { ...web, entry: 'src/platform/web/worker.ts', banner: unshared },
  webview: { ...browser, entry: 'webview/main.tsx', tsconfig: 'webview/tsconfig.json' },
};

const { values, positionals } = parseArgs({ options: { watch: { type: 'boolean' } }, allowPositionals: true });

await buildKernels();
if (!positionals.length || positionals.includes('extension')) await buildSchema();
const metafiles = await Promise.all(
  (positionals.length ? positionals : Object.keys(bundles)).map(async (name) => {
    const { entry, ...target } = bundles[name];
    const options = {
      ...target,
      entryPoints: [entry],
      outfile: `dist/${name}.js`,
      bundle: true,
      metafile: true,
      minify: !values.watch,
      sourcemap: values.watch,
      logLevel: values.watch ? 'info' : 'warning',
    };
    if (!values.watch) return (await esbuild.build(options)).metafile;
    const context = await esbuild.context(options);
    await context.rebuild();
    await context.watch();
  }),
);
if (values.watch) console.log('Watching for changes.');
else if (!positionals.length) buildNotices(metafiles);

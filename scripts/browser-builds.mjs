/** What the web extension's bundles take in place of the modules that need Node. */
export const BROWSER_BUILDS = {
  'csv-parse': 'csv-parse/browser/esm',
  'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
  'node:path': 'pathe',
};

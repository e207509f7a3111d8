// Writes the .vsix at the root, from a fresh build.
import fs from 'node:fs';
import { createVSIX } from '@vscode/vsce';

const README = '.cache/README.md';
const MOST_BYTES = 3_000_000;

// An installed extension's page shows only pictures on the web, and has no repository to resolve a path against.
const readme = fs
  .readFileSync('README.md', 'utf8')
  .replace(/!\[[^\]]*\]\([^):]+\)\n*/g, '')
  .replace(/\[([^\]]*)\]\([^):#][^):]*\)/g, '$1');
fs.mkdirSync('.cache', { recursive: true });
fs.writeFileSync(README, readme);

const { name, version } = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const packagePath = `${name}-${version}.vsix`;
await createVSIX({
  packagePath,
  readmePath: README,
  dependencies: false,
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
if (fs.statSync(packagePath).size > MOST_BYTES) throw new Error(`${packagePath} is over 3 MB.`);

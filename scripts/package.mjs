// Writes the .vsix at the root, from a fresh build.
import fs from 'node:fs';
import { createVSIX } from '@vscode/vsce';

const README = '.cache/README.md';
const MOST_BYTES = 3_000_000;

// An installed extension's page has no repository to resolve a path against: pictures go inline, and links become text.
const readme = fs
  .readFileSync('README.md', 'utf8')
  .replace(
    /(!\[[^\]]*\])\(([^):]+\.png)\)/g,
    (_, alt, file) => `${alt}(data:image/png;base64,${fs.readFileSync(file, 'base64')})`,
  )
  .replace(/(?<!!)\[([^\]]*)\]\([^):#][^):]*\)/g, '$1');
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

// Gathers the licence of every library that has code in a bundle, since the packages ship no node_modules.
import fs from 'node:fs';

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
  const text = files.map((file) => fs.readFileSync(`${folder}/${file}`, 'utf8').trim()).join('\n\n');
  return { title: `${name} ${version} (${license})`, text };
}

/** `metafiles` are esbuild's, one for each bundle. */
export function buildNotices(metafiles) {
  const inputs = metafiles.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const titlesByText = new Map();
  for (const { title, text } of [...folders].sort().map(licenceOf)) {
    titlesByText.set(text, [...(titlesByText.get(text) ?? []), title]);
  }
  const sections = [...titlesByText].map(([text, titles]) => `${titles.join('\n')}\n\n${text}\n`);
  fs.writeFileSync('dist/third-party-notices.txt', sections.join(`\n${'-'.repeat(80)}\n\n`));
}

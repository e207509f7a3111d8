// Writes the config's JSON schema from the same definition that checks a config.
import fs from 'node:fs';
import esbuild from 'esbuild';

export async function buildSchema() {
  const options = { entryPoints: ['src/core/config/schema.ts'], bundle: true, format: 'esm', write: false };
  const [bundle] = (await esbuild.build(options)).outputFiles;
  const { configJsonSchema } = await import(
    `data:text/javascript;base64,${Buffer.from(bundle.contents).toString('base64')}`
  );
  fs.mkdirSync('dist', { recursive: true });
  fs.writeFileSync('dist/config.schema.json', JSON.stringify(configJsonSchema()));
}

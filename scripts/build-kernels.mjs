// Compiles the AssemblyScript kernels to WebAssembly, and writes the bytes as a module that the core imports.
import fs from 'node:fs';

const SOURCES = 'src/kernels';
const OUTPUT = 'src/core/math/kernels.generated.ts';

const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export async function buildKernels() {
  if (fs.readdirSync(SOURCES).every((file) => changedAt(`${SOURCES}/${file}`) < changedAt(OUTPUT))) return;
  const { default: asc } = await import('assemblyscript/asc');
  const flags = '-O3 --noAssert --runtime stub --enable simd --importMemory --use abort= --outFile kernels.wasm'.split(
    ' ',
  );
  const { error, stderr } = await asc.main([`${SOURCES}/index.ts`, ...flags], {
    writeFile: (_name, bytes) => fs.writeFileSync(OUTPUT, `export default new Uint8Array([${bytes.join(',')}]);\n`),
  });
  if (error) throw new Error(stderr.toString());
}

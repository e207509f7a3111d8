import { build } from 'esbuild';
import { describe, expect, it } from 'vitest';
import { definitionOf, MODEL_NAMES } from '../../../src/core/models/registry';
import { modelSeries } from '../../../webview/charts/theme';

const distinct = (values) => new Set(values.filter(Boolean).map(String)).size;

describe("the models' definitions", () => {
  it('load neither a package nor fitting code, since the panel and the editor import them', async () => {
    const { metafile } = await build({
      entryPoints: ['src/core/models/registry.ts'],
      bundle: true,
      write: false,
      metafile: true,
    });
    const files = Object.keys(metafile.inputs);
    const isLight = (file) =>
      /src\/core\/(text\/|problem\.ts|models\/(registry|option-fix|\w+\/(definition|options|tables))\.ts)/.test(file);
    expect(files).toEqual(expect.arrayContaining(MODEL_NAMES.map((name) => `src/core/models/${name}/definition.ts`)));
    expect(files.filter((file) => !isLight(file))).toEqual([]);
  });

  it('each have their own rank, colour and dash', () => {
    expect(distinct(MODEL_NAMES.map((name) => definitionOf(name).simplicityRank))).toBe(MODEL_NAMES.length);
    for (const dark of [false, true]) {
      const { colors, dashes } = modelSeries(
        MODEL_NAMES.map((name) => ({ name, model: name })),
        { dark },
      );
      expect([distinct(colors), distinct(dashes)]).toEqual([MODEL_NAMES.length, MODEL_NAMES.length]);
    }
  });
});

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import manifest from '../../../package.json';
import { COMMANDS } from '../../../src/editor/workspace/contributions';

it('declares the commands that it registers', () => {
  const declared = manifest.contributes.commands.map(({ command }) => command);
  expect(declared.sort()).toEqual(COMMANDS.map((name) => `classifyCsv.${name}`).sort());
});

it('has every file that the manifest names', () => {
  const { jsonValidation, walkthroughs } = manifest.contributes;
  const steps = walkthroughs[0].steps.map(({ media }) => media.markdown);
  const files = [manifest.main, manifest.browser, manifest.icon, jsonValidation[0].url, ...steps];
  expect(files.filter((file) => !fs.existsSync(file))).toEqual([]);
});

const modelsOf = (command, sample) =>
  JSON.parse(execFileSync(process.execPath, ['dist/cli.js', command, `media/samples/${sample}.csv`, '--json'])).models;

// The expected figures are those of MASS::lda, MASS::qda and glm.
it("gives the lecture's matrices on the breast cancer sample", () => {
  expect(modelsOf('compare', 'breast-cancer').map(({ confusion }) => confusion.flat())).toEqual([
    [80, 1, 16, 45],
    [74, 7, 9, 52],
  ]);
});

it("gives glm's summary on the spam sample", () => {
  const { estimate, stdError } = modelsOf('fit', 'spam')[0].fit.coefficients.find(({ term }) => term === 'freq.dollar');
  expect(estimate).toBeCloseTo(12.13917, 4);
  expect(stdError).toBeCloseTo(0.62319, 4);
});

it('fits every model on the penguins sample', () => {
  expect(modelsOf('compare', 'penguins').map(({ status }) => status)).toEqual(Array(8).fill('ok'));
});

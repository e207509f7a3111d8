import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { savedModelSummary } from '../../../src/core/export/save-model';
import { predict } from '../../../src/core/predict/fitted-model';
import { matchTable } from '../../../src/core/predict/match';
import { parseSavedModel } from '../../../src/core/predict/saved-model';
import { explainer, reasonsRefusal } from '../../../src/core/reasons/explainer';
import { tableOf, unsaved } from '../table/tables';

const fixture = (name) => fs.readFileSync(new URL(`../../fixtures/models/${name}`, import.meta.url), 'utf8');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const opened = (text) => parseSavedModel(text, 'a.json', async (content) => sha256(content));

// These files are as released. If this fails, mend the code: never save them again.
test.each(['stand-ins', 'formulas'])("%s, saved in format 3, gives R's probabilities and terms", async (name) => {
  const { model, inputs } = await opened(fixture(`3/${name}.model.json`));
  const { features } = matchTable(inputs, model.classes, await tableOf(unsaved(fixture('3/rows.csv'))));
  const rows = Int32Array.of(0, 1, 2, 3);
  const { probabilities } = predict(model, { features, rows }, () => {});
  const { groups } = model.reasons;
  const alone = features
    .map((_, feature) => [{ feature }])
    .filter((_, j) => !groups.flat().some(({ feature }) => feature === j));
  const found = explainer(model, features)(rows, () => {}).map(({ base, contributions }, i) => {
    const reasons = [...groups, ...alone].map((group) => [
      features[group[0].feature].name,
      group.reduce((total, { feature }) => total + contributions[feature], 0),
    ]);
    return { p: probabilities[2 * i + 1], base, ...Object.fromEntries(reasons) };
  });
  const cast = (cell, { header }) => (header ? cell : expect.closeTo(Number(cell), 6));
  expect(found).toEqual(parse(fixture(`3/${name}.expected.csv`), { columns: true, cast }));
});

test("a saved variant keeps the config's name for it", async () => {
  const summary = savedModelSummary(await opened(fixture('3/stand-ins.model.json')));
  expect(summary).toMatchObject({ model: 'logistic', variantName: 'Plain glm' });
});

test.each(['1/logistic', '1/forest', '2/formulas'])('%s asks to be saved again for reasons', async (name) => {
  const saved = await opened(fixture(`${name}.model.json`));
  expect(reasonsRefusal(saved.model)).toContain('Save it again');
});

test.each([
  [({ termMeans }) => termMeans.pop(), 'one mean for each term'],
  [({ groups }) => groups.push(groups[0]), 'listed twice'],
  [({ groups }) => (groups[0][0].column = 'beak'), '"beak" is unknown'],
  [({ groups }) => groups[0][0].leaning.slopes.pop(), 'group of "body_mass_g"'],
  [({ groups }) => groups[0].forEach((member) => delete member.leaning), 'group of "body_mass_g"'],
])('reasons that do not suit their model are damage: %#', async (edit, message) => {
  const content = JSON.parse(fixture('3/stand-ins.model.json'));
  delete content.checksum;
  edit(content.model.reasons);
  const text = JSON.stringify({ ...content, checksum: sha256(JSON.stringify(content)) });
  await expect(opened(text)).rejects.toThrow(message);
});

// The evaluator, the emitters and the terms, against R and Python themselves.
import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { pythonFormula, pythonFormulaFunctions } from '../../src/core/export/script/python-formulas';
import { rFormula, rFormulaFunctions } from '../../src/core/export/script/r-formulas';
import { blocks } from '../../src/core/export/source/lines';
import { analysed, dice, times, TRAINING } from '../unit/engine/analysed';
import { CELLS, randomFormulas, worked } from '../unit/formula/expressions';
import { interpret } from './run-script';

/** Each line that the script prints, as numbers with null for a missing one. */
async function printedBy(language, ...source) {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'classify formulas '));
  try {
    await fs.writeFile(path.join(folder, 'script'), blocks(...source));
    const { stdout } = await interpret(language, [path.join(folder, 'script')]);
    return stdout
      .trim()
      .split(/\r?\n/)
      .map((line) =>
        line
          .trim()
          .split(' ')
          .map((cell) => (/^na/i.test(cell) ? null : Number(cell))),
      );
  } finally {
    await fs.rm(folder, { recursive: true });
  }
}

const near = (value, digits = 9) =>
  value === null ? null : expect.closeTo(value, digits - Math.log10(1 + Math.abs(value)));
const listOf = (cells, missing) => cells.map((cell) => (cell === null ? missing : JSON.stringify(cell))).join(',\n');
const inR = (table) => Object.entries(table).map(([name, cells]) => `${name} <- c(${listOf(cells, 'NA')})`);

const texts = randomFormulas(400, 7);
const results = texts.map((text) => worked(text));
const formulas = results.map(({ formula }) => formula);
const SHOW = 'show <- function(x) cat(sprintf("%.17g", as.numeric(x)), "\\n")';

function expectValues(printed) {
  expect(printed).toHaveLength(texts.length);
  printed.forEach((values, i) => expect.soft(results[i].values, texts[i]).toEqual(values.map((value) => near(value))));
}

test('R gives the same values to the same text, once an infinite one is missing', async () => {
  const guards = `for (name in c("/", "^", "%%", "log", "sqrt")) local({
  own <- get(name, baseenv())
  assign(name, function(...) { x <- suppressWarnings(own(...)); replace(x, !is.finite(x), NA) }, globalenv())
})
cut <- function(x, ...) as.character(base::cut(as.numeric(x), ...))`;
  expectValues(
    await printedBy(
      'r',
      inR(CELLS),
      guards,
      SHOW,
      texts.map((text) => `show(${text})`),
    ),
  );
});

test('so does the R that is written for them', async () => {
  const calls = formulas.map((formula) => `show(${rFormula(formula, ({ name }) => name).text})`);
  expectValues(await printedBy('r', inR(CELLS), rFormulaFunctions(formulas, false), SHOW, calls));
});

test('and the Python', async () => {
  const table = Object.entries(CELLS).map(([name, cells]) => `"${name}": [${listOf(cells, 'np.nan')}]`);
  const calls = formulas.map((formula) => `print(*plain(${pythonFormula(formula, ({ name }) => `x.${name}`).text}))`);
  const functions = pythonFormulaFunctions(formulas, false);
  expectValues(
    await printedBy(
      'python',
      'import numpy as np, pandas as pd',
      ...functions,
      `x = nullable(pd.DataFrame({${table}}))`,
      calls,
    ),
  );
});

test("the terms' coefficients are glm's", async () => {
  const { normal, uniform, pick } = dice(3);
  const table = {
    a: times(600, normal),
    b: times(600, () => 1000 + normal()),
    z: times(600, () => Math.max(0, Math.round(4 * normal() + 1))),
    g: times(600, () => pick(['p', 'q', 'r'])),
    h: times(600, () => pick(['u', 'v'])),
    y: times(600, () => +(uniform() < 0.45)),
  };
  const sides = [
    ...['a*g', 'a:g', 'g + a:g', 'g:h', 'g + g:h', 'g*h*a', 'a:g + a:h', 'a:g:h + h', '(a + g)*h', 'I(a > 0)*g'],
    ...['poly(b, 5)', 'poly(a, 2):g', 'poly(a, 3, raw = TRUE)', 'factor(z > 2):a'],
    ...['ns(a, 1)', 'ns(a, 2)', 'ns(b, 7)', 'ns(z, 5)', 'ns(-z, 5)', 'h*ns(a, 3)', 'ns(a, knots = c(-1, 0.5))'],
  ];
  const fits = sides.map((side) => `show(na.omit(coef(glm(y ~ ${side}, binomial, epsilon = 1e-10))))`);
  const expected = await printedBy('r', 'library(splines)', inR(table), SHOW, fits);
  for (const [i, features] of sides.entries()) {
    const { model } = await analysed(table, { features, models: 'logistic', validation: TRAINING });
    const sorted = (values) => values.toSorted((a, b) => a - b);
    const estimates = sorted(model.fit.coefficients.map(({ estimate }) => estimate));
    expect.soft(estimates, features).toEqual(sorted(expected[i]).map((value) => near(value, 6)));
  }
});

// A column as the training labels, as `matchLabels` reads it. A label that they lack stays as it is.
import { groupedBy } from '../../grouped';
import type { LabelInput } from '../../predict/inputs';
import { levelsByTruth } from '../../predict/match-labels';
import { labelValue, levelFinder, matchAsWritten } from '../../table/labels';
import { caseChoice } from '../../table/profile';
import { caseKey } from '../../table/text';
import { FALSE_WORDS, TRUE_WORDS, truthOf } from '../../table/truth';
import { sqlCase, sqlIn, type SqlBranch } from '../source/sql';
import { lowerCases, plainlySpaced, sqlCell, sqlNumberIn, type SqlReading } from './cells';

const formsOf = (label: string) => [
  ...new Set([label, ...['NFC', 'NFD', 'NFKC'].map((form) => label.normalize(form))]),
];

/** For false and for true, the spellings that mean a level. A query sees one cell at a time, so each is judged alone. */
function truthSpellings({ name, levels }: LabelInput): string[][] {
  return [FALSE_WORDS, TRUE_WORDS].map((words, truth) =>
    [...words, `${truth}`, `${truth}.0`].filter((word) => levelsByTruth(levels, [word], name)[0] !== undefined),
  );
}

export function sqlLabelColumn(reading: SqlReading, input: LabelInput): string {
  const { steps, decimal, missingNumbers } = reading;
  const { text, number } = steps.dialect;
  const { name, levels } = input;
  const cell = sqlCell(reading, name);
  const isTyped = `NOT ${cell.isText}`;
  const asWritten = matchAsWritten(levels);
  const ignoreCase = caseChoice(reading, name) !== false;
  const find = levelFinder(levels, decimal, { ignoreCase, byValue: false });
  const lower = steps.named(name, `lower(${cell.text})`, 'lower');
  const branches: SqlBranch[] = [];
  const doubts: string[] = [];
  const add = (value: string, spellings: string[], label: string) =>
    spellings.length > 0 &&
    branches.push([sqlIn(value, [...new Set(spellings.map(plainlySpaced))].map(text)), text(label)]);

  // A loader may have stored Yes as true, 007 as 7, or 05/01/2024 as a date. What that has made unclear is doubted.
  const byTruth = [0, 1].map((truth) => levels.filter((label) => truthOf(label) === truth));
  const truths = truthSpellings(input);
  ['false', 'true'].forEach((word, truth) => {
    const isStored = `${isTyped} AND ${lower} = '${word}'`;
    if (byTruth[truth].length > 1) doubts.push(isStored);
    else if (byTruth[truth].length === 1 && !truths[truth].includes(word))
      branches.push([isStored, text(byTruth[truth][0])]);
  });

  const keys = groupedBy(levels, caseKey);
  for (const alike of keys.values()) {
    for (const label of alike) {
      const forms = formsOf(label).filter((form) => form === label || levels[find(form)] === label);
      // Unless it is told otherwise, Spark loads a cell that has a quote in it as the CSV spells it.
      const inQuotes = `"${label.replaceAll('"', '""')}"`;
      if (label.includes('"') && find(inQuotes) < 0) forms.push(inQuotes);
      if (ignoreCase && alike.length === 1) add(lower, forms.flatMap(lowerCases), label);
      else add(cell.text, forms, label);
    }
  }

  const x = sqlNumberIn(reading, name, cell);
  if (missingNumbers.length > 0) branches.push([sqlIn(x, missingNumbers.map(number)), 'NULL']);
  if (levels.some((label) => /\d/.test(label))) {
    const byValue = groupedBy(levels, (label) => labelValue(label, decimal));
    for (const [value, alike] of byValue) {
      if (Number.isNaN(value)) continue;
      const isEqual = `${x} = ${number(value)}`;
      if (alike.length > 1) doubts.push(`${isTyped} AND ${isEqual}`);
      else branches.push([asWritten ? `${isEqual} AND ${isTyped}` : isEqual, text(alike[0])]);
    }
    const isUnread = `${x} IS NULL AND ${cell.hasDigit}${asWritten ? ` AND ${isTyped}` : ''}`;
    doubts.push(`${isUnread} AND NOT ${sqlIn(cell.text, levels.map(plainlySpaced).map(text))}`);
  }
  truths.forEach((spellings, truth) => add(lower, spellings, byTruth[truth][0]));

  const label = steps.named(name, sqlCase(branches, cell.text), 'clean');
  // After a comma and a space, most loaders keep a cell's quotes.
  const ownQuotes = levels.filter((level) => /^".*"$/s.test(level)).map((level) => ` AND ${label} <> ${text(level)}`);
  doubts.push(`${label} LIKE '"%"'${ownQuotes.join('')}`);
  for (const test of doubts) steps.doubt(label, test);
  return label;
}

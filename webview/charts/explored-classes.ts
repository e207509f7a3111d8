// How the charts of Explore colour and name the classes, of which there may be none.
import type { Exploration } from '../../src/core/explore/exploration';
import { groupNames } from '../../src/core/explore/exploration-tables';
import { range, sum } from '../../src/core/math/vector';
import { className } from '../../src/core/report/glossary';
import { percent } from '../../src/core/text/format';
import { counted } from '../../src/core/text/wording';
import { classSeries, type Series, type Theme } from './theme';

/** A bare number, TRUE or Yes says nothing without its column. */
const isBare = (label: string) => !Number.isNaN(Number(label)) || /^(true|false|yes|no)$/i.test(label);

export function groupSeries(exploration: Exploration, theme: Theme): Series {
  const { classes, response, positive } = exploration;
  if (!classes.length) return { names: groupNames(exploration), colors: [theme.dark ? '#9aa7b4' : '#66788a'] };
  const names = classes.every(isBare) ? classes.map((label) => `${response} = ${label}`) : classes;
  return { ...classSeries({ classes, positive }, theme), names };
}

/** The positive class, as a sentence names it. */
export function positiveText({ classes, response, positive }: Exploration): string {
  return isBare(positive!) ? `${response} = ${positive}` : className({ classes, response: response! }, positive!);
}

/** "female: 314 rows", and then each class's count and share of them. */
export function countsTip(label: string, counts: number[], { names }: Series): string {
  const total = sum(counts);
  const held = range(counts.length).filter((k) => counts.length > 1 && counts[k] > 0);
  const lines = held
    .slice(0, 12)
    .map((k) => `${names[k]}: ${counted(counts[k], 'row')} (${percent(counts[k] / total)})`);
  return [`${label}: ${counted(total, 'row')}`, ...lines].join('\n');
}

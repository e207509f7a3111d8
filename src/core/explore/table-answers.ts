import { Fault } from '../problem';
import { remembered } from '../remembered';
import type { Column, NumericColumn } from '../table/column';
import { REASONS } from '../table/usable';
import type { Pause } from '../task-context';
import { shortened } from '../text/wording';
import { correlationsOf, searchableColumns } from './correlations';
import { distributionOf } from './distribution';
import type { Correlations, TableAnswer, TableQuestion } from './exploration';
import type { Explored } from './explored';
import { pairOf } from './pair';

/** Numbers that measure nothing. */
const UNCORRELATED: (string | undefined)[] = Object.values(REASONS);

async function aucsOf({ exploration, shown, columnAt }: Explored, pause: Pause): Promise<TableAnswer<'aucs'>> {
  const { columns } = exploration.reading;
  const alone = shown.alone?.();
  const aucs: (number | null)[] = [];
  for (const [j, { role }] of columns.entries()) {
    const column = alone && role !== 'response' && columnAt(j);
    aucs.push(column ? remembered(shown.aucs, column, () => alone.of(column)) : null);
    await pause(j / columns.length);
  }
  return { aucs, sampled: alone && alone.rows < shown.rows.length ? alone.rows : undefined };
}

/** Of a wide table's numbers, those with the highest AUC alone, or else the first. */
async function correlations(explored: Explored, pause: Pause): Promise<Correlations> {
  const { exploration, shown, columnAt } = explored;
  const numbers = exploration.reading.columns.flatMap(({ reason, type }, j) =>
    !UNCORRELATED.includes(reason) && type === 'numeric' && columnAt(j)?.type === 'numeric' ? j : [],
  );
  const most = searchableColumns(shown.rows.length);
  const { aucs } = numbers.length > most ? await aucsOf(explored, () => pause(0)) : { aucs: [] };
  const searched = numbers
    .toSorted((a, b) => (aucs[b] ?? 0) - (aucs[a] ?? 0))
    .slice(0, most)
    .sort((a, b) => a - b)
    .map((j) => columnAt(j) as NumericColumn);
  const known = shown.correlations;
  if (known?.of.length === searched.length && known.of.every((column, j) => column === searched[j]))
    return known.answer;
  const answer = await correlationsOf(searched, numbers.length, shown.rows, pause);
  shown.correlations = { of: searched, answer };
  return answer;
}

export async function tableAnswer(explored: Explored, question: TableQuestion, pause: Pause): Promise<TableAnswer> {
  const { exploration, shown, lines } = explored;
  const positions = new Map(exploration.reading.columns.map(({ name }, j) => [name, j]));
  const named = (name: string) => (positions.has(name) ? explored.columnAt(positions.get(name)!) : undefined);
  const drawable = (name: string): Column => {
    const column = named(name);
    if (column) return column;
    throw new Fault(`${shortened(name)} has too many different texts to draw. Choose another column.`);
  };
  switch (question.topic) {
    case 'columns':
      return exploration;
    case 'aucs':
      return aucsOf(explored, pause);
    case 'pair':
      return pairOf([drawable(question.x), drawable(question.y)], shown, lines);
    case 'correlations':
      return correlations(explored, pause);
    case 'distributions': {
      const answer: TableAnswer<'distributions'> = [];
      for (const name of question.names) {
        const column = named(name);
        const make = () => distributionOf(column!, shown.rows, shown.byClass);
        answer.push(column ? remembered(shown.distributions, column, make) : null);
        await pause(answer.length / question.names.length);
      }
      return answer;
    }
  }
}

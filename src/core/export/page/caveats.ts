// The few doubts that a decision could turn on, the gravest first.
import { sum } from '../../math/vector';
import { fisherTest } from '../../metrics/fisher';
import type { FrontPage } from '../../report/front-page';
import { quotedClass } from '../../report/glossary';
import { groupName, largestGaps } from '../../report/groups';
import type { FittedReport, Report } from '../../report/report';
import { fittedModels } from '../../report/verdict';
import { inHundred, percent } from '../../text/format';
import { counted, countText, listed, shortened } from '../../text/wording';
import { droppedRows, tableRows } from './notes';

type Caveat = FrontPage['caveats'][number];
type Check = (report: Report, model: FittedReport, hasSkill: boolean) => Caveat | false | undefined;

const MOST_CAVEATS = 3;
/** With fewer tested rows of a class, its share found is uncertain by some 15 points or more. */
const FEW_TESTED = 40;
const MANY_DROPPED = 0.1;
const MANY_MISSING = 0.1;
/** A class's share has shifted when it is this many times as large on one side of a split, at this p. */
const SHIFT = { ratio: 1.5, p: 0.001 };
const READING_FAULTS = [
  'not-a-number mostly-numbers decimal-mark outlier mixed-units similar-labels',
  'undefined not-a-date undated uncalculated',
].flatMap((codes) => codes.split(' '));

const noted = ({ notes }: Report, code: string) => notes.filter((note) => note.code === code);
const warned = (report: Report, code: string) => noted(report, code).some(({ severity }) => severity === 'warning');
const columnsOf = (report: Report, code: string) =>
  listed([...new Set(noted(report, code).flatMap(({ columns = [] }) => columns.map(shortened)))], 2);

const leak: Check = (report) =>
  warned(report, 'leak') && {
    title: 'It may be too good to be true.',
    text: `${shortened(report.data.response)} may be given away by ${columnsOf(report, 'leak')}. If that is known only afterwards, the model is of no use beforehand.`,
  };

const later: Check = (_, { laterRows, metrics }) =>
  laterRows?.worse && {
    title: 'Later rows are harder.',
    text:
      `Built on the earlier rows and tested on the ${countText(laterRows.rows)} ${laterRows.column ? `latest by ${shortened(laterRows.column)}` : 'last in the file'}, ` +
      `it tells two unlike rows apart ${inHundred(laterRows.roc_auc)} times in 100, not ${inHundred(metrics.roc_auc!)}. ` +
      `${laterRows.column ? 'That' : 'If the file is in time order, that'} is the better guide to the future.`,
  };

const shifted: Check = ({ data, validation }, { confusion }) => {
  const tested = validation.rowsScored;
  const trained = data.rowsUsed - tested;
  if (validation.folds > 1 || trained === 0) return undefined;
  const shifts = data.classes.flatMap((label, k) => {
    const own = sum(confusion[k]);
    const others = data.classCounts[k] - own;
    const [before, after] = [others / trained, own / tested];
    const isShifted =
      Math.max(before, after) >= SHIFT.ratio * Math.min(before, after) &&
      fisherTest(own, tested, others, trained) < SHIFT.p;
    return isShifted ? { label, before, after } : [];
  });
  const shift = shifts.find(({ label }) => label === data.positive) ?? shifts.at(0);
  return (
    shift && {
      title: 'The tested rows are unlike the others.',
      text: `${quotedClass(data, shift.label)} is ${percent(shift.after)} of them, but ${percent(shift.before)} of the rows that the model learnt from. Its probabilities may be far off.`,
    }
  );
};

const flattered: Check = (report, _, hasSkill) =>
  hasSkill &&
  report.validation.method !== 'training' &&
  (warned(report, 'duplicates') || warned(report, 'subjects')) && {
    title: 'The test may be too easy.',
    text: `Some tested rows ${warned(report, 'duplicates') ? 'are copies of' : 'may be about the same person or thing as'} rows that the model learnt from. Wholly new ones may do worse.`,
  };

const dominant: Check = (report) =>
  noted(report, 'dominant').length > 0 && {
    title: `Much rests on ${columnsOf(report, 'dominant')}.`,
    text: 'These figures hold only if it is known at the time when a prediction is needed.',
  };

const gap: Check = ({ data }, { groups }) => {
  const gaps = largestGaps(data, groups ?? []);
  if (gaps.length === 0) return undefined;
  const yes = quotedClass(data, data.positive ?? data.classes[0]);
  const phrases = gaps.map(({ name, rate, rest }) => {
    const digits = inHundred(rate) === inHundred(rest) ? 1 : 0;
    const own = inHundred(rate, digits);
    const error = {
      errors: `gets ${own} rows in 100 wrong`,
      misses: `misses ${own} in 100 of the ${yes} rows`,
      'false alarms': `raises a false alarm on ${own} in 100 of the rows that are not ${yes}`,
    };
    return `${error[name]} (${inHundred(rest, digits)} elsewhere)`;
  });
  return { title: 'Its errors fall unevenly.', text: `For ${groupName(gaps[0].group)}, it ${phrases.join(', and ')}.` };
};

const unlike: Check = (report) =>
  warned(report, 'unlike-training') && {
    title: 'The test file differs.',
    text: `Its values of ${columnsOf(report, 'unlike-training')} are unlike those that the model learnt from.`,
  };

const rare: Check = (report) => {
  const { data } = report;
  if (data.positive === null || noted(report, 'rare-positive').length === 0) return undefined;
  const share = data.classCounts[data.classes.indexOf(data.positive)] / data.rowsUsed;
  return {
    title: `${quotedClass(data, data.positive)} is rare.`,
    text: `It is only ${percent(share, 1)} of the rows, so being right overall is easy. Judge by how many are found, and by the false alarms.`,
  };
};

const small: Check = ({ data, validation }, { confusion, independentRows }) => {
  const sizes = confusion.map(sum);
  const k = sizes.indexOf(Math.min(...sizes));
  if (validation.method === 'training' || Math.min(...(independentRows ?? sizes)) >= FEW_TESTED) return undefined;
  const cause =
    sizes[k] < FEW_TESTED
      ? `The test had ${sizes[k] ? `only ${counted(sizes[k], 'row')}` : 'no row'} of ${quotedClass(data, data.classes[k])}`
      : 'The tested rows come in a few groups';
  return { title: 'The evidence is thin.', text: `${cause}, so another sample could give quite different figures.` };
};

const dropped: Check = ({ data }) =>
  droppedRows(data) > MANY_DROPPED * data.rowsUsed && {
    title: 'Many rows were left out.',
    text: `${counted(droppedRows(data), 'row')} lacked something that the model needs, and may differ from the rest.`,
  };

const incomplete: Check = ({ data }) => {
  if (droppedRows(data) > MANY_DROPPED * data.rowsUsed) return undefined;
  const [worst] = data.reading.columns
    .filter(({ name }) => data.features.some((feature) => feature.name === name))
    .sort((a, b) => b.missing - a.missing);
  return (
    worst?.missing > MANY_MISSING * tableRows(data) && {
      title: `${shortened(worst.name)} is often missing.`,
      text: `It has no value in ${countText(worst.missing)} of the table’s ${counted(tableRows(data), 'row')}, so the model knows less of those.`,
    }
  );
};

const unsure: Check = ({ baseline }, { metrics }, hasSkill) =>
  hasSkill &&
  metrics.brier_class! >= baseline.metrics.brier_class! &&
  metrics.mn_log_loss! >= baseline.metrics.mn_log_loss! && {
    title: 'Do not take its probabilities at face value.',
    text: 'They are no nearer the truth than giving every row the same odds.',
  };

const misread: Check = (report) =>
  READING_FAULTS.some((code) => warned(report, code)) && {
    title: 'Some cells look wrong or could not be read.',
    text: 'The notes that follow say where. Mending them could change these figures.',
  };

const picked: Check = (report, _, hasSkill) =>
  !hasSkill &&
  fittedModels(report).length > 1 && {
    title: 'The best of several looks better than it is.',
    text: `Of ${fittedModels(report).length} models, one comes out ahead by luck alone.`,
  };

const CHECKS = [
  leak,
  later,
  shifted,
  flattered,
  dominant,
  gap,
  unlike,
  rare,
  small,
  dropped,
  unsure,
  misread,
  incomplete,
  picked,
];

export function caveatsOf(report: Report, model: FittedReport, hasSkill: boolean, hasDrivers: boolean): Caveat[] {
  const found = CHECKS.flatMap((check) => check(report, model, hasSkill) || []).slice(0, MOST_CAVEATS);
  const response = shortened(report.data.response);
  const cause = {
    title: 'A pattern is not a cause.',
    text: `Changing one of these columns need not change ${response}. The patterns hold for rows like these, and can shift with time.`,
  };
  const absence = {
    title: 'This does not prove that it cannot be done.',
    text: `More rows, other columns or another method might still predict ${response}.`,
  };
  return [...found, ...(hasDrivers ? [cause] : hasSkill ? [] : [absence])];
}

// The part of the Python script that holds rows out.
import type { TimeValidation, Together } from '../../plan/plan';
import { blocks, comment, lines, literal, type Lines } from '../source/lines';
import { def, list, pythonCall } from '../source/python';
import {
  CHAINED,
  GROUP_FOLDS,
  GROUP_HOLDOUT,
  GROUP_WEIGHTS,
  HOLDOUT,
  PLACEHOLDER,
  SHUFFLE,
  STRATIFIED,
  timeComment,
  togetherComment,
} from './prose';
import type { ScriptPlan } from './script-plan';

const shuffleFunction = (seed: number) => `${SHUFFLE}
def shuffle(n, seed=${Math.abs(seed) % 2147483646}):
    x = list(range(n))
    state = seed + 1
    for i in range(n - 1, 0, -1):
        state = state * 48271 % 2147483647
        j = state % (i + 1)
        x[i], x[j] = x[j], x[i]
    return np.array(x)`;

const column = (name: string) => `data[${literal(name)}]`;
const among = (name: string, values: ScriptPlan['testValues']) =>
  list(`test = ${column(name)}.isin(`, values, ').to_numpy()');

/** Defines `group`, numbered in order of first rows. */
function togetherLines({ missingLevel, words }: ScriptPlan, together: Together): string {
  const { subjects, placeholder, copies } = together;
  const keys = [...subjects.map(({ name }) => `subject(${column(name)})`), ...(copies ? ['copy'] : [])];
  return blocks(
    subjects.length > 0 && [
      comment('A code for each subject. A row that has none gets a code of its own.'),
      def(
        'subject(column)',
        'key = pd.factorize(column)[0]',
        `lacks = ${missingLevel ? `(key < 0) | (column == "${words.missing}").to_numpy()` : 'key < 0'}`,
        placeholder && [PLACEHOLDER, 'lacks |= np.bincount(key + 1)[key + 1] > len(y) / 2'],
        'return np.where(lacks, len(y) + np.arange(len(y)), key)',
      ),
    ],
    [
      togetherComment(together),
      copies && [
        'codes = np.column_stack([pd.factorize(data[name])[0] for name in features])',
        'copy = np.unique(codes, axis=0, return_inverse=True)[1].ravel()',
      ],
      keys.length > 1 && [
        pythonCall('keys = [', keys, ']'),
        CHAINED,
        'group, before = pd.Series(np.arange(len(y))), None',
        'while not group.equals(before):',
        '    before = group',
        '    for key in keys:',
        '        group = group.groupby(key).transform("min")',
      ],
      `group = pd.factorize(${keys.length > 1 ? 'group' : keys[0]})[0]`,
    ],
  );
}

const COUNTS = `${GROUP_WEIGHTS}
counts = pd.crosstab(group, y).to_numpy()
totals = counts.sum(axis=0)
weight = 100 * len(y) // totals`;

function groupFolds({ plan, foldCount }: ScriptPlan, group: string, groups: number): string {
  if (groups === foldCount) return lines(group, comment('Each group is a fold.'), 'fold = group');
  return blocks(shuffleFunction(plan.seed), group, COUNTS, [
    GROUP_FOLDS,
    `held = np.zeros((${foldCount}, len(classes)), dtype=np.int64)`,
    'fold_of = np.empty(len(counts), dtype=int)',
    'for g in sorted(shuffle(len(counts)), key=lambda g: -counts[g].sum()):',
    '    fold_of[g] = np.lexsort((held.sum(axis=1), held @ (weight * counts[g])))[0]',
    '    held[fold_of[g]] += counts[g]',
    'fold = fold_of[group]',
  ]);
}

const groupHoldout = (share: number) => `${GROUP_HOLDOUT}
wanted = np.clip(np.floor(totals * ${share} + 0.5), 1, totals - 1)
held = np.zeros_like(totals)
is_held = np.zeros(len(counts), dtype=bool)
for g in shuffle(len(counts)):
    more = held + counts[g]
    nearer = weight @ abs(more - wanted) < weight @ abs(held - wanted)
    if (nearer or more[held == 0].any()) and (more < totals).all():
        held, is_held[g] = more, True
test = is_held[group]
train = ~test`;

/** By one comparison where the cells allow it, else by place in a sorted file, else by a list of the cells. */
function latestRows({ testFrom, leadingRows, testValues }: ScriptPlan, { orderedBy = '' }: TimeValidation): Lines {
  const cells = column(orderedBy);
  if (typeof testFrom === 'number') return `test = (${cells}.astype(float) >= ${testFrom}).to_numpy()`;
  if (testFrom !== undefined) return `test = (${cells}.fillna("") >= ${literal(testFrom)}).to_numpy()`;
  return leadingRows ? `test = np.arange(len(y)) >= ${leadingRows}` : among(orderedBy, testValues);
}

/** Defines `fold`; or, where there is one split, `train` and `test`. */
export function pythonFolds(script: ScriptPlan): string {
  const { plan, foldCount, testValues } = script;
  const { validation } = plan;
  const shuffle = shuffleFunction(plan.seed);
  switch (validation.method) {
    case 'cv':
      if (validation.together) {
        return groupFolds(script, togetherLines(script, validation.together), validation.together.groups);
      }
      return blocks(shuffle, [
        STRATIFIED,
        'rows = shuffle(len(y))',
        'fold = np.empty(len(y), dtype=int)',
        `fold[rows[np.argsort(y[rows], kind="stable")]] = np.arange(len(y)) % ${foldCount}`,
      ]);
    case 'holdout':
      if (validation.together) {
        return blocks(
          shuffle,
          togetherLines(script, validation.together),
          COUNTS,
          groupHoldout(validation.testFraction),
        );
      }
      return blocks(shuffle, [
        HOLDOUT,
        'rows = shuffle(len(y))',
        'test = np.zeros(len(y), dtype=bool)',
        'for k in range(len(classes)):',
        '    members = rows[y[rows] == k]',
        `    size = int(len(members) * ${validation.testFraction} + 0.5)`,
        '    test[members[: np.clip(size, 1, len(members) - 1)]] = True',
        'train = ~test',
      ]);
    case 'groups':
      return groupFolds(
        script,
        `group = pd.factorize(${column(validation.column)}, sort=True, use_na_sentinel=False)[0]`,
        validation.groups,
      );
    case 'time':
      return lines(timeComment(validation), latestRows(script, validation), 'train = ~test');
    case 'split':
      if ('where' in validation)
        return lines(`test = ${column(script.formulas!.testColumn)}.to_numpy()`, 'train = ~test');
      return lines(among(validation.column, testValues), 'train = ~test');
    case 'file':
      return lines('test = data.index.get_level_values(0) == "test"', 'train = ~test');
    case 'loo':
      return lines(comment('Each row is held out in turn.'), 'fold = np.arange(len(y))');
    case 'training':
      return lines(
        comment('No row is held out: the figures are training error.'),
        'train = test = np.ones(len(y), dtype=bool)',
      );
  }
}

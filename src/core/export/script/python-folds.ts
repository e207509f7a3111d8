// How the Python script holds rows out.
import type { Together } from '../../plan/plan';
import { blocks, comment, literal } from '../source/lines';
import { def, list, pythonCall } from '../source/python';
import type { FoldWriter } from './folds';
import { CHAINED, PLACEHOLDER, togetherComment } from './prose';
import type { ScriptPlan } from './script-plan';

const column = (name: string) => `data[${literal(name)}]`;

const shuffle = (seed: number) => `def shuffle(n, seed=${seed}):
    x = list(range(n))
    state = seed + 1
    for i in range(n - 1, 0, -1):
        state = state * 48271 % 2147483647
        j = state % (i + 1)
        x[i], x[j] = x[j], x[i]
    return np.array(x)`;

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

const groupCounts = `counts = pd.crosstab(group, y).to_numpy()
totals = counts.sum(axis=0)
weight = 100 * len(y) // totals`;

const groupHoldout = (share: number) => `wanted = np.clip(np.floor(totals * ${share} + 0.5), 1, totals - 1)
held = np.zeros_like(totals)
is_held = np.zeros(len(counts), dtype=bool)
for g in shuffle(len(counts)):
    more = held + counts[g]
    nearer = weight @ abs(more - wanted) < weight @ abs(held - wanted)
    if (nearer or more[held == 0].any()) and (more < totals).all():
        held, is_held[g] = more, True
test = is_held[group]`;

export const PYTHON_FOLDS: FoldWriter = {
  shuffle,
  together: togetherLines,
  groupsOf: (name) => `group = pd.factorize(${column(name)}, sort=True, use_na_sentinel=False)[0]`,
  groupCounts,
  foldOfEachRow: 'fold = np.arange(len(y))',
  foldOfEachGroup: 'fold = group',
  rowFolds: (count) => [
    'rows = shuffle(len(y))',
    'fold = np.empty(len(y), dtype=int)',
    `fold[rows[np.argsort(y[rows], kind="stable")]] = np.arange(len(y)) % ${count}`,
  ],
  groupFolds: (count) => [
    `held = np.zeros((${count}, len(classes)), dtype=np.int64)`,
    'fold_of = np.empty(len(counts), dtype=int)',
    'for g in sorted(shuffle(len(counts)), key=lambda g: -counts[g].sum()):',
    '    fold_of[g] = np.lexsort((held.sum(axis=1), held @ (weight * counts[g])))[0]',
    '    held[fold_of[g]] += counts[g]',
    'fold = fold_of[group]',
  ],
  rowHoldout: (share) => [
    'rows = shuffle(len(y))',
    'test = np.zeros(len(y), dtype=bool)',
    'for k in range(len(classes)):',
    '    members = rows[y[rows] == k]',
    `    size = int(len(members) * ${share} + 0.5)`,
    '    test[members[: np.clip(size, 1, len(members) - 1)]] = True',
  ],
  groupHoldout,
  from: (name, least) =>
    typeof least === 'number'
      ? `test = (${column(name)}.astype(float) >= ${least}).to_numpy()`
      : `test = (${column(name)}.fillna("") >= ${literal(least)}).to_numpy()`,
  after: (rows) => `test = np.arange(len(y)) >= ${rows}`,
  among: (name, values) => list(`test = ${column(name)}.isin(`, values, ').to_numpy()'),
  where: (name) => `test = ${column(name)}.to_numpy()`,
  testFile: 'test = data.index.get_level_values(0) == "test"',
  trainOnRest: 'train = ~test',
  trainAndTestOnAll: 'train = test = np.ones(len(y), dtype=bool)',
};

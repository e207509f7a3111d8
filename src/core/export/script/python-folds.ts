// The part of the Python script that holds rows out.
import { GROUPS, HOLDOUT, SHUFFLE, STRATIFIED } from './prose';
import { list } from './python-table';
import type { Recipe } from './recipe';
import { blocks, comment, lines, literal } from './source';

const shuffleFunction = (seed: number) => `${SHUFFLE}
def shuffle(n, seed=${Math.abs(seed) % 2147483646}):
    x = list(range(n))
    state = seed + 1
    for i in range(n - 1, 0, -1):
        state = state * 48271 % 2147483647
        j = state % (i + 1)
        x[i], x[j] = x[j], x[i]
    return np.array(x)`;

/** Defines `fold`; or, where there is one split, `train` and `test`. */
export function foldsSection({ plan, foldCount, marker, testValues }: Recipe): string {
  const { validation } = plan;
  const shuffle = shuffleFunction(plan.seed);
  const marks = marker && `data[${literal(marker.name)}]`;
  switch (validation.method) {
    case 'cv':
      return blocks(shuffle, [
        STRATIFIED,
        'rows = shuffle(len(y))',
        'fold = np.empty(len(y), dtype=int)',
        `fold[rows[np.argsort(y[rows], kind="stable")]] = np.arange(len(y)) % ${foldCount}`,
      ]);
    case 'holdout':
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
    case 'groups': {
      const group = `pd.factorize(${marks}, sort=True, use_na_sentinel=False)[0]`;
      if (validation.groups <= validation.folds) return lines(comment('Each group is a fold.'), `fold = ${group}`);
      return blocks(shuffle, [
        GROUPS,
        `group = ${group}`,
        'counts = pd.crosstab(group, y).to_numpy()',
        'groups = sorted(shuffle(len(counts)), key=lambda g: (counts[g].argmax(), -counts[g].sum()))',
        `fold = np.argsort(groups)[group] % ${foldCount}`,
      ]);
    }
    case 'split':
      return lines(list(`test = ${marks}.isin(`, testValues, ').to_numpy()'), 'train = ~test');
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

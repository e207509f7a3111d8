// The part of the Python script that makes the columns of a design.
import type { Variable } from '../../formula/variable';
import type { Design } from '../../prepare/expansion';
import { blocks, comment, indented, literal, type Lines } from '../source/lines';
import { def, list } from '../source/python';
import { designNeeds, termExpressions, USE_TERMS } from './script-design';
import type { ScriptPlan } from './script-plan';

const FILLED = `def filled(name, train):
    x = variables[[name]]
    return x.fillna(x[train].median().fillna(0))`;

const BASIS = `def basis(name, train, make, **options):
    known = variables.loc[train, name].dropna().to_numpy()
    terms = make(filled(name, train)[name].to_numpy(), known, **options)
    return pd.DataFrame(terms, variables.index, [f"{name}{k + 1}" for k in range(terms.shape[1])])`;

const BASES = {
  powers: `def powers(x, known, degree):
    return np.vander(x, degree + 1, increasing=True)[:, 1:]`,
  poly: `${comment("R's poly: polynomials that are orthonormal on the known values.")}
def poly(x, known, degree):
    at_x, at_known = (np.vander((v - known.mean()) / known.std(), degree + 1, increasing=True) for v in (x, known))
    r = np.linalg.qr(at_known, mode="r")
    return (np.linalg.solve(r.T, at_x.T).T * np.sign(np.diag(r)))[:, 1:]`,
  ns: `${comment("R's ns: cubic B-splines with no curvature at the boundary, and straight beyond it.")}
def ns(x, known, df=None, knots=None):
    low, high = known.min(), known.max()
    if knots is None:
        knots = np.quantile(known, np.arange(1, df) / df)
        knots[knots == low] += (knots[knots > low].min(initial=high) - low) / 8
        knots[knots == high] -= (high - knots[knots < high].max(initial=low)) / 8
    splines = BSpline(np.r_[[low] * 4, knots, [high] * 4], np.eye(len(knots) + 4)[:, 1:], 3)
    inside = np.clip(x, low, high)
    q = np.linalg.qr(splines([low, high], 2).T, mode="complete")[0]
    return (splines(inside) + (x - inside)[:, None] * splines(inside, 1)) @ q[:, 2:]`,
};

const CROSSED = `def crossed(a, b):
    return pd.DataFrame({f"{i}:{j}": a[i] * b[j] for j in b for i in a}, a.index)`;

const levelTerms = ({ words }: ScriptPlan) => `def level_terms(name, train, all_levels=False):
    terms = indicators(variables[name], train, all_levels)
    return terms.rename(columns=lambda term: name + term[len(name) + ${words.equals.length} :])`;

function numberTerms({ name, basis }: Variable): string {
  if (!basis) return `filled(${literal(name)}, train)`;
  const size =
    basis.kind !== 'ns'
      ? `degree=${basis.size}`
      : basis.knots
        ? `knots=[${basis.knots.join(', ')}]`
        : `df=${basis.size}`;
  return `basis(${literal(name)}, train, ${basis.kind}, ${size})`;
}

function factorLines({ computedCategories, words }: ScriptPlan): Lines {
  return computedCategories.map(({ name, levels, missing }) => {
    const column = `variables[${literal(name)}]`;
    const cells = missing > 0 ? `${column}.astype(object).fillna(${literal(words.missing)})` : column;
    return list(`${column} = pd.Categorical(${cells}, `, missing > 0 ? [...levels, words.missing] : levels, ')');
  });
}

export function pythonDesign(script: ScriptPlan, design: Design): string {
  const { kinds, crosses, crossesLevels, fills } = designNeeds(design);
  const terms = termExpressions(design, {
    whole: (name) => `variables[${literal(name)}]`,
    number: numberTerms,
    levels: (name, keepsFirst) => `level_terms(${literal(name)}, train${keepsFirst ? ', all_levels=True' : ''})`,
  });
  return blocks(
    ['variables = data', factorLines(script)],
    fills && FILLED,
    kinds.size > 0 && BASIS,
    ...[...kinds].map((kind) => BASES[kind]),
    crossesLevels && levelTerms(script),
    crosses && CROSSED,
    [
      USE_TERMS,
      def(
        'use_terms(train)',
        'global data, features, numbers, categories',
        'terms = [',
        indented(
          '    ',
          terms.map((term) => `${term},`),
        ),
        ']',
        'data = pd.concat(terms, axis=1)',
        'features = list(data)',
        'categories = list(data.select_dtypes("category"))',
        'numbers = [name for name in features if name not in categories]',
      ),
    ],
    script.foldCount === 1 && 'use_terms(train)',
  );
}

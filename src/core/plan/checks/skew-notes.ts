import type { Config } from '../../config/schema';
import { filledCells, quantiles } from '../../math/quantiles';
import { mean, spaced } from '../../math/vector';
import { MOST_FIXES, type Note } from '../../problem';
import type { Table } from '../../table/table';
import { listed, shortened } from '../../text/wording';
import type { FeatureSelection } from '../features';
import { logarithmOffer } from '../offers';

const SAMPLE = { fewest: 50, most: 2000 };
const FEWEST_VALUES = 20;
/** Among more features than this, nobody transforms them one at a time. */
const MOST_FEATURES = 200;
/** An exponential distribution's. */
const STRONG_SKEWNESS = 2;

/** m₃ / m₂^1.5, of the central moments. */
function skewness(values: Float64Array): number {
  const centre = mean(values);
  const moment = (power: number) => mean(values.map((value) => (value - centre) ** power));
  return moment(3) / moment(2) ** 1.5;
}

/** A long right tail that is more than a few far cells, and that a logarithm takes most of the way to symmetry. */
function longTail(values: Float64Array, rows: Int32Array, sampled: Int32Array) {
  const sample = filledCells(values, sampled);
  const skew = sample.length < SAMPLE.fewest ? 0 : skewness(sample);
  if (!(skew > STRONG_SKEWNESS)) return undefined;
  const [low, middle, high] = quantiles(sample, [0.1, 0.5, 0.9]);
  if (high - middle <= 2 * (middle - low) || rows.some((row) => values[row] < 0)) return undefined;
  const hasZeros = rows.some((row) => values[row] === 0);
  const after = skewness(sample.map((value) => Math.log(value + Number(hasZeros))));
  return Math.abs(after) < Math.min(skew / 2, STRONG_SKEWNESS) ? { skew, hasZeros } : undefined;
}

export function skewNotes(config: Config, table: Table, { features, rows }: FeatureSelection): Note[] {
  if (features.length > MOST_FEATURES) return [];
  const sampled = spaced(rows, SAMPLE.most);
  const skewed = features
    .flatMap(({ type, profile }) => {
      const { name, census } = profile;
      if (type !== 'numeric' || census.cells.derived || census.distinct < FEWEST_VALUES) return [];
      const tail = longTail(profile.numeric().values, rows, sampled);
      const fix = tail && logarithmOffer(config, name, tail.hasZeros, table);
      return fix ? { name, skew: tail.skew, fix } : [];
    })
    .sort((a, b) => b.skew - a.skew);
  if (skewed.length === 0) return [];
  const names = listed(
    skewed.map(({ name }) => shortened(name)),
    MOST_FIXES,
  );
  const message = `${names} ${skewed.length === 1 ? 'has' : 'have'} a long tail of large values, so a logarithm may fit better.`;
  // Each text sets the whole of `features`, so two could not be pasted together.
  const fixes = skewed
    .slice(0, MOST_FIXES)
    .map(({ fix }, i) => (i === 0 ? fix : { title: fix.title, edits: fix.edits }));
  return [{ code: 'skewed', severity: 'info', message, place: { file: 'config', path: ['features'] }, fixes }];
}

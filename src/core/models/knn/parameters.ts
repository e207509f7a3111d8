import * as z from 'zod';
import { range, sum } from '../../math/vector';
import type { Scores } from '../../metrics/scores';
import type { CategoryCoding, Coding } from '../../prepare/coding';
import type { Rows } from '../../prepare/terms';
import { Fault } from '../../problem';
import type { Checkpoint } from '../../task-context';
import { quote } from '../../text/wording';
import { checkColumnType, positionAmong, termFinder, type JsonForm, type ModelShape } from '../json-form';
import { eachNeighbourhood } from './search';
import { placed, type Space } from './space';
import { kdTreeOf, type KdTree, type WeightedPoints } from './kd-tree';

export interface KnnParameters {
  k: number;
  space: Space;
  /** The training rows. */
  tree: KdTree;
}

/** Each class's share of the votes. */
export function scoreByVotes(
  { k, space, tree }: KnnParameters,
  shape: ModelShape,
  sample: Rows,
  checkpoint: Checkpoint,
): Scores {
  const classes = shape.classes.length;
  const probabilities = new Float64Array(sample.rows.length * classes);
  const queries = { coordinates: placed(space, shape.codings, sample), count: sample.rows.length };
  eachNeighbourhood(tree, queries, k, checkpoint, (query, { first, end, cells }) => {
    let total = 0;
    for (let entry = first; entry < end; entry++) {
      probabilities[query * classes + tree.classes[cells[4 * entry + 2]]] += cells[4 * entry + 3];
      total += cells[4 * entry + 3];
    }
    for (let own = 0; own < classes; own++) probabilities[query * classes + own] /= total;
  });
  return { probabilities, ranks: probabilities };
}

/** By class and then by coordinates, so that the order depends on neither the table's nor the tree's. */
function sortedPoints({ count, dimensions, coordinates, classes }: WeightedPoints): number[] {
  return range(count).sort((a, b) => {
    let order = classes[a] - classes[b];
    for (let j = 0; order === 0 && j < dimensions; j++)
      order = coordinates[a * dimensions + j] - coordinates[b * dimensions + j];
    return order;
  });
}

/** The search counts votes in 32 bits. */
const MOST_ROWS = 2 ** 30;

const savedKnn = z.strictObject({
  k: z.int().min(1),
  rows: z.int().max(MOST_ROWS),
  /** A number's coordinate is (value − the column's centre − offset) × scale. */
  numbers: z.array(z.strictObject({ column: z.string(), offset: z.number(), scale: z.number().nonnegative() })),
  categories: z.array(z.string()),
  /** `at` holds the numbers' coordinates, and then the categories' levels. */
  points: z.array(z.strictObject({ class: z.string(), rows: z.int().min(1), at: z.array(z.unknown()) })),
});

export const knnJson: JsonForm<KnnParameters> = {
  write({ k, space: { numbers, categories }, tree }, { codings, classes }) {
    const levels = categories.map((feature) => (codings[feature] as CategoryCoding).levels);
    return {
      k,
      rows: sum(tree.sizes.subarray(0, tree.count)),
      numbers: numbers.map(({ feature, mean, scale }) => ({ column: codings[feature].name, offset: mean, scale })),
      categories: categories.map((feature) => codings[feature].name),
      points: sortedPoints(tree).map((point) => ({
        class: classes[tree.classes[point]],
        rows: tree.sizes[point],
        at: Array.from(tree.coordinates.subarray(point * tree.dimensions, (point + 1) * tree.dimensions), (value, j) =>
          j < numbers.length ? value : levels[j - numbers.length][value],
        ),
      })),
    };
  },

  read(json, { codings, classes }) {
    const { k, rows, numbers, categories, points } = savedKnn.parse(json);
    const find = termFinder(codings);
    const featureOf = (column: string, type: Coding['type']) => {
      const { feature } = find(column);
      checkColumnType(codings[feature], type);
      return feature;
    };
    const space = {
      numbers: numbers.map(({ column, offset, scale }) => ({
        feature: featureOf(column, 'numeric'),
        mean: offset,
        scale,
      })),
      categories: categories.map((column) => featureOf(column, 'categorical')),
    };
    const columns = [...numbers.map(({ column }) => column), ...categories];
    const dimensions = columns.length;
    if (new Set(columns).size < dimensions) throw new Fault('a column is listed twice');
    if (points.some(({ at }) => at.length !== dimensions)) throw new Fault('a point lacks one value for each column');
    if (sum(points.map((point) => point.rows)) !== rows) throw new Fault("the points' rows do not add up");
    if (k > rows) throw new Fault('k is more than the rows');

    const coordinates = new Float64Array(points.length * dimensions);
    points.forEach(({ at }, i) =>
      at.forEach((value, j) => {
        const isNumber = j < numbers.length;
        if (isNumber ? !Number.isFinite(value) : typeof value !== 'string')
          throw new Fault(`point ${i + 1} has the wrong kind of value for ${quote(columns[j])}`);
        coordinates[i * dimensions + j] = isNumber ? (value as number) : find(columns[j], value as string).level;
      }),
    );
    const classOf = positionAmong(classes, 'class');
    const weighted = {
      count: points.length,
      numbers: numbers.length,
      dimensions,
      coordinates,
      classes: Int32Array.from(points, (point) => classOf(point.class)),
      sizes: Int32Array.from(points, (point) => point.rows),
    };
    return { k, space, tree: kdTreeOf(weighted, () => {}) };
  },
};

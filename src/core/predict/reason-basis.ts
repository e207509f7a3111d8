// What the training rows teach about a model's reasons, and its JSON. Every later release must read what this writes.
import * as z from 'zod';
import { positionAmong } from '../models/json-form';
import { Fault, type Json } from '../problem';
import { quote } from '../text/wording';

/** Which way a column's value points by itself: how far it moves each class's share of the training rows. */
const leaning = z.union([
  /** By class, for each unit above the mean. */
  z.strictObject({ mean: z.number(), slopes: z.array(z.number()) }),
  /** [level][class]. A null level is a missing cell. */
  z.strictObject({ levels: z.array(z.string().nullable()), shifts: z.array(z.array(z.number())) }),
]);
export type Leaning = z.infer<typeof leaning>;

export interface GroupMember {
  /** A position among the source columns. */
  feature: number;
  /** Absent for a column that is derived from other members. Such a column never names the reason. */
  leaning?: Leaning;
}

export interface ReasonBasis {
  /** The sets of columns that count as one reason. Any other column is a reason by itself. */
  groups: GroupMember[][];
  /** The training mean of each of the fitter's `centredTerms`. */
  termMeans: number[];
}

export const savedBasis = z.strictObject({
  groups: z.array(z.array(z.strictObject({ column: z.string(), leaning: leaning.optional() })).min(2)),
  termMeans: z.array(z.number()),
});

/** `sources` are the names of the source columns. */
export function writeBasis({ groups, termMeans }: ReasonBasis, sources: string[]): Json {
  const member = ({ feature, leaning }: GroupMember) => ({ column: sources[feature], ...(leaning && { leaning }) });
  return { groups: groups.map((group) => group.map(member)), termMeans };
}

export function readBasis(
  { groups, termMeans }: z.infer<typeof savedBasis>,
  sources: string[],
  sizes: { classes: number; terms: number },
): ReasonBasis {
  if (termMeans.length !== sizes.terms) throw new Fault('the reasons lack one mean for each term');
  const featureOf = positionAmong(sources, 'column');
  positionAmong(
    groups.flat().map(({ column }) => column),
    'column',
  );
  const isWhole = (own: Leaning) =>
    'mean' in own
      ? own.slopes.length === sizes.classes
      : own.shifts.length === own.levels.length && own.shifts.every(({ length }) => length === sizes.classes);
  const read = groups.map((group) => {
    const leanings = group.flatMap(({ leaning }) => leaning ?? []);
    if (leanings.length === 0 || !leanings.every(isWhole))
      throw new Fault(`the group of ${quote(group[0].column)} is not valid`);
    return group.map(({ column, leaning }) => ({ feature: featureOf(column), leaning }));
  });
  return { groups: read, termMeans };
}

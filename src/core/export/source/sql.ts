// What a model's SQL is written with. An expression is text, and is the same in every dialect but for its literals.
import { sum } from '../../math/vector';

/** Each class's log probability up to a constant, or its probability. */
export type SqlScores = { logs: string[] } | { probabilities: string[] };

/** The model's own columns, by their place among its codings, and the query that holds them. */
export interface SqlModelColumns {
  /** A literal of double precision. */
  number(value: number): string;
  /** Works an expression out once, and gives its name. */
  named(hint: string, expression: string): string;
  /** A sum from left to right, so that it rounds as a loop does. */
  runningTotal(addends: string[]): string;
  /** NULL where it is missing. */
  value(feature: number): string;
  /** Filled and less `origin`. Its products with these factors, and their squares, neither overflow nor underflow. */
  centred(feature: number, origin: number, factors: number[]): string;
  /** Whether it is one of these of the coding's levels. One that the training rows lack is the commonest, or else NULL. */
  isLevel(feature: number, levels: number[], unseen?: 'commonest' | null): string;
  /** Refuses a model of more operations than a query can hold. `wayOut` is given the number that it can. */
  reserve(operations: number, wayOut: (most: number) => string): void;
}

export type SqlBranch = [test: string, result: string];

const LONGEST_LINE = 100;
const fitsOneLine = (parts: string[]) => sum(parts.map(({ length }) => length + 1)) <= LONGEST_LINE;

/** For an expression's later lines. No literal holds a line end. */
export const hanging = (expression: string, indent = '  ') => expression.replaceAll('\n', `\n${indent}`);

/** With no `otherwise`, NULL. A branch that is false is left out. */
export function sqlCase(branches: (SqlBranch | false | undefined)[], otherwise?: string): string {
  const whens = branches.flatMap((branch) => (branch ? `WHEN ${branch[0]} THEN ${branch[1]}` : []));
  if (whens.length === 0) return otherwise ?? 'NULL';
  const parts = otherwise === undefined ? whens : [...whens, `ELSE ${otherwise}`];
  return fitsOneLine(parts) ? `CASE ${parts.join(' ')} END` : `${hanging(`CASE\n${parts.join('\n')}`)}\nEND`;
}

export const sqlIn = (value: string, list: (string | number)[]) =>
  list.length === 1 ? `${value} = ${list[0]}` : `${value} IN (${list.join(', ')})`;

/** The first result whose place passes the test, or else the last. */
export const sqlLookup = (isAt: (place: number) => string, results: string[]) =>
  sqlCase(
    results.slice(0, -1).map((result, place) => [isAt(place), result]),
    results.at(-1),
  );

const LONGEST_CHAIN = 32;

/** In brackets, and grouped so that a long sum is not a deep one. */
export function sqlSum(addends: string[]): string {
  if (addends.length === 1) return addends[0];
  if (fitsOneLine(addends)) return `(${addends.join(' + ')})`;
  if (addends.length <= LONGEST_CHAIN) return `${hanging(`(\n${addends.join('\n+ ')}`)}\n)`;
  const groups: string[] = [];
  for (let i = 0; i < addends.length; i += LONGEST_CHAIN) groups.push(sqlSum(addends.slice(i, i + LONGEST_CHAIN)));
  return sqlSum(groups);
}

/**
 * A tree as one CASE. The deeper child goes on in the same CASE and only the shallower is nested, so that the nesting is
 * at most log₂ of the leaves, however deep the tree.
 */
export interface SqlSubtree {
  /** From the last to be tried to the first. */
  branches: SqlBranch[];
  otherwise: string;
  nesting: number;
}

export const sqlLeaf = (value: string): SqlSubtree => ({ branches: [], otherwise: value, nesting: 0 });
export const subtreeSql = ({ branches, otherwise }: SqlSubtree) => sqlCase(branches.toReversed(), otherwise);

/** `goesTo` is the test for each child, 0 or 1. It uses its children up. */
export function sqlFork(children: SqlSubtree[], goesTo: (child: number) => string): SqlSubtree {
  const inner = children[0].nesting <= children[1].nesting ? 0 : 1;
  const [nested, rest] = [children[inner], children[1 - inner]];
  if (rest.nesting === 0 && nested.otherwise === rest.otherwise) return rest;
  rest.branches.push([goesTo(inner), subtreeSql(nested)]);
  return { ...rest, nesting: Math.max(rest.nesting, nested.nesting + 1) };
}

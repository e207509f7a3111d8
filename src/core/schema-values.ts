// The kinds of value that the config's keys take.
import * as z from 'zod';

// Each `error` finishes the sentence "KEY must be …".
export const between = (low: number, high: number, error: string) => z.number(error).min(low, error).max(high, error);
export const wholeFrom = (low: number, error = `a whole number, ${low} or more`) => z.int(error).min(low, error);
export const oneOf = <const T extends readonly [string, ...string[]]>(values: T) =>
  z.enum(values, `one of ${values.map((value) => JSON.stringify(value)).join(', ')}`);
export const section = <T extends z.ZodRawShape>(shape: T) => z.strictObject(shape, 'an object, in braces');
export const orAuto = (number: z.ZodNumber, error: string) =>
  z.union([number, z.literal('auto')], `${error}, or "auto"`).default('auto');
/** One item may stand for a list of one. */
export const listOf = <T>(item: z.ZodType<T>, error: string) =>
  z.union([z.array(item), item], error).transform((value) => (Array.isArray(value) ? value : [value]) as T[]);

export const positiveNumber = z.number('a number above 0').positive('a number above 0');
export const nonNegative = z.number().min(0, 'a number, 0 or more');
export const flag = z.boolean('true or false');
export const path = z.string('a path, in quotes').min(1, 'a path, in quotes');
export const sheet = z.union([z.string(), z.number()], "a sheet's name, in quotes").transform(String);
export const formula = z.string('a formula, in quotes');
export const column = z.union([z.string(), z.number()], 'a column name, in quotes').transform(String);
export const columns = listOf(column, 'a list of column names');
export const label = z
  .union([z.string(), z.number(), z.boolean()], 'a string, a number or a boolean')
  .transform(String);
export const labels = listOf(label, 'a list of strings, numbers or booleans');

/** An object with a value for each of some columns or classes. Not z.record, which loses one named __proto__. */
export function recordOf<T>(value: z.ZodType<T>, additionalProperties: object, error: string) {
  const fits = (given: unknown) =>
    z.object({}).safeParse(given).success &&
    Object.values(given as object).every((item) => value.safeParse(item).success);
  return z.unknown().refine(fits, error).meta({ type: 'object', additionalProperties }) as z.ZodType<Record<string, T>>;
}

/** A prior for each class, by the label that the config gives it. */
export type GivenPriors = z.output<typeof priors>;

export const priors = recordOf(
  positiveNumber,
  { type: 'number', exclusiveMinimum: 0 },
  'a number above 0 for each class, such as {"No": 0.7, "Yes": 0.3}',
).transform((given) => Object.entries(given).map(([label, prior]) => ({ label, prior })));

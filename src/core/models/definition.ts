import type { ZodType } from 'zod';
import type { ThresholdRule } from '../metrics/threshold-rule';
import type { Problem } from '../problem';
import type * as schemaValues from '../schema-values';
import type { PlainTable } from '../text/plain-table';
import type { Diagnostics } from './diagnostics';

/** The kinds of value that an option can take. A definition is handed them, so that the webview loads no zod. */
export type SchemaValues = typeof schemaValues;

/** What a model's options may depend on, beside its own section of the config. */
export interface OptionsContext {
  threshold: number | ThresholdRule;
  /** Checks the section's `priors` against the classes. The result is in their order, and sums to 1. */
  resolvePriors: (given: schemaValues.GivenPriors) => number[];
}

/** How a summary's tables speak of the classes. */
export interface ClassWording {
  /** Null with more than two classes. */
  positive: string | null;
  className: (label: string) => string;
}

/**
 * All that is known of a model without fitting it. Every runtime loads the definitions, so they import no fitting code.
 * `Given` is the model's section of the config, `Options` what its fit takes, and `Summary` what the report holds.
 */
export interface ModelDefinition<Given, Options, Summary> {
  /** Short enough to head a column. */
  title: string;
  /** Its name within a sentence, where the title will not do. */
  nameInSentence?: string;
  /** What the quick pick shows beside the title, and below it. */
  phrases: { description: string; detail: string };
  /** Of two models that do equally well, the one with the lower rank is suggested. */
  simplicityRank: number;
  /** True when the fitted model is the training rows themselves, so that a saved file holds them. */
  holdsRows?: boolean;
  /** True when its fitter has no `contributions`. */
  lacksReasons?: boolean;
  /** True when it is built to follow its training rows closely, so that a low training error is no sign of a fault. */
  memorises?: boolean;
  /** True when only the order of a column's numbers matters, so that a logarithm would change nothing. */
  usesOrderOnly?: boolean;
  /** True when the probability is level along a number but for a few jumps, so that a slope would misdraw it. */
  movesInSteps?: boolean;
  /** True when a missing number is not filled in, since the model has its own way to score such a row. */
  takesMissing?: boolean;
  /** True when a row with a level that the training rows lack is scored without it, and not as the commonest. */
  skipsUnseenLevels?: boolean;
  /** Whether these options keep a category's rarest levels from being lumped. */
  keepsAllLevels?(options: Options): boolean;
  optionsSchema(values: SchemaValues): ZodType<Given>;
  resolveOptions(given: Given, context: OptionsContext): Options;
  /** The summary, in the order that R prints it. */
  tables(summary: Summary, wording: ClassWording): PlainTable[];
  diagnostics?(summary: Summary): Diagnostics;
  /** Why these options keep a threshold rule from being met, and the way out. */
  unmetRuleAdvice?(options: Options, rule: ThresholdRule): Problem | undefined;
}

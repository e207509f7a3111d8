import type { Config } from '../config/schema';
import { sum } from '../math/vector';
import type { OptionsContext } from '../models/definition';
import type { ModelName } from '../models/registry';
import { configFault, setTo, type ConfigPath, type Note } from '../problem';
import type { GivenPriors } from '../schema-values';
import { levelFinder } from '../table/labels';
import type { Decimal } from '../table/number';
import { caseKey } from '../table/text';
import { nearest } from '../text/nearest';
import { counted, listed, quote } from '../text/wording';

/** The classes of a response, with their rows. */
export interface Classes {
  response: string;
  classes: string[];
  counts: number[];
  decimal: Decimal;
}

const AFFIRMATIVE = /^(\+?1|true|t|yes|y|pos|positive|present|presence|up|\+)$/;
const NEGATIVE = /^(0|-1|false|f|no|n|neg|negative|absent|absence|down|-)$/;
const NEGATION = /^(non|not|no)[-_. ]?$/;

function affirms(label: string, other: string): boolean {
  const [yes, no] = [label, other].map(caseKey);
  return (AFFIRMATIVE.test(yes) && NEGATIVE.test(no)) || (no.endsWith(yes) && NEGATION.test(no.slice(0, -yes.length)));
}

/** The positive class's index, or null with more than two classes. */
export function positiveOf(config: Config, known: Classes): number | null {
  const { classes, counts } = known;
  if (classes.length > 2) return null;
  if (config.positive === undefined) {
    const familiar = classes.findIndex((label, k) => affirms(label, classes[1 - k]));
    return familiar >= 0 ? familiar : counts[0] < counts[1] ? 0 : 1;
  }
  const positive = levelFinder(classes, known.decimal)(config.positive);
  if (positive >= 0) return positive;
  const fixes = classes.map((label) => setTo(`Make ${quote(label)} positive`, ['positive'], label));
  throw configFault(`positive is ${quote(config.positive)}, ${notAClass(known)}`, ['positive'], fixes);
}

function notAClass({ response, classes }: Classes): string {
  return `but the classes of ${response} are ${listed(classes.map(quote), 12)}.`;
}

/** A model's `priors`, in the order of the classes and summing to 1. */
function priorsOf(model: ModelName, given: GivenPriors, known: Classes): number[] {
  const path: ConfigPath = [model, 'priors'];
  const remove = [setTo('Use the class shares', path)];
  const find = levelFinder(known.classes, known.decimal);
  const priors = known.classes.map(() => 0);
  for (const { label, prior } of given) {
    const k = find(label);
    if (k < 0) {
      const near = nearest(label, known.classes);
      const offer = near ? ` Did you mean ${quote(near)}?` : '';
      throw configFault(`${model}.priors names ${quote(label)}, ${notAClass(known)}${offer}`, [...path, label], remove);
    }
    if (priors[k] > 0)
      throw configFault(`${model}.priors names ${quote(known.classes[k])} twice.`, [...path, label], remove);
    priors[k] = prior;
  }
  const lacking = known.classes.filter((_, k) => priors[k] === 0).map(quote);
  if (lacking.length > 0)
    throw configFault(`${model}.priors lacks ${listed(lacking)}. Give every class a prior.`, path, remove);
  return priors.map((prior) => prior / sum(priors));
}

export function optionsContext(model: ModelName, { threshold }: Config, known: Classes): OptionsContext {
  return { threshold, resolvePriors: (given) => priorsOf(model, given, known) };
}

const RARE_SHARE = 0.1;

/** Notes on the positive class and the threshold. */
export function positiveNotes(config: Config, { response, classes, counts }: Classes, positive: number | null): Note[] {
  const isDefault = config.threshold === 0.5;
  if (positive === null) {
    const keys = [...(config.positive === undefined ? [] : ['positive']), ...(isDefault ? [] : ['threshold'])];
    if (keys.length === 0) return [];
    return [
      {
        code: 'unused-setting',
        severity: 'warning',
        message: `${listed(keys)} ${keys.length > 1 ? 'apply' : 'applies'} only to two classes, but ${response} has ${classes.length}: ${listed(classes.map(quote))}.`,
        place: { file: 'config', path: [keys[0]] },
        fixes: [{ title: `Remove ${listed(keys)}`, edits: keys.map((key) => ({ path: [key] })) }],
      },
    ];
  }
  const share = counts[positive] / sum(counts);
  if (share >= RARE_SHARE) return [];
  const size = `${counted(counts[positive], 'row')}, ${Number((100 * share).toPrecision(2))}%`;
  return [
    {
      code: 'rare-positive',
      severity: 'info',
      message: `${quote(classes[positive])} is rare (${size}), so accuracy flatters. Judge by sensitivity and precision.`,
      place: { file: 'config', path: ['threshold'] },
      fixes: isDefault ? [setTo('Tune the threshold', ['threshold'], { maximize: 'j_index' })] : undefined,
    },
  ];
}

import { argMax } from '../math/vector';
import { MODEL_NAMES, MODEL_TITLES, type ModelName } from '../plan/plan';
import type { Choice } from '../report/choice';
import { fixed } from '../report/format';
import type { Comparison, ModelReport } from '../report/report';
import { listed } from '../wording';

const LEVEL = 0.05;

const TESTS: Record<Comparison['method'], string> = {
  delong: "DeLong's test",
  'corrected-t': 'corrected resampled t test',
  mcnemar: "McNemar's test",
};

const titles = (names: ModelName[]) => listed(names.map((name) => MODEL_TITLES[name]));

/** The simplest model that the leader does not beat. Models are simpler the earlier they stand in `MODEL_NAMES`. */
export function choiceOf(reports: ModelReport[], comparisons: Comparison[], inSample: boolean): Choice | undefined {
  if (comparisons.length === 0) return undefined;
  const { method } = comparisons[0];
  const [metric, metricTitle] =
    method === 'mcnemar' ? (['accuracy', 'accuracy'] as const) : (['roc_auc', 'AUC'] as const);
  const fitted = MODEL_NAMES.flatMap((name) => reports.filter((model) => model.name === name)).filter(
    (model) => model.status === 'ok',
  );
  const scores = fitted.map(({ metrics }) => metrics[metric] ?? 0);
  const leader = fitted[argMax(scores)].name;
  if (inSample) {
    const message =
      'Training error cannot choose a model, since it flatters the flexible ones. Set validation.method to "cv".';
    return { model: fitted[0].name, leader, tooCloseToCall: true, message };
  }

  const pAgainst = (name: ModelName) =>
    comparisons.find(({ a, b }) => (a === leader && b === name) || (b === leader && a === name))?.pAdjusted ?? 1;
  const level = fitted.map(({ name }) => name).filter((name) => pAgainst(name) >= LEVEL);
  const rivals = level.filter((name) => name !== leader);
  const beaten = fitted.map(({ name }) => name).filter((name) => !level.includes(name));
  const [model] = level;
  const best = Math.max(...scores);
  if (metric === 'roc_auc' && best <= 0.5) {
    const message = `No model ranks the rows better than chance: the best AUC is ${fixed(best)}. Try other features.`;
    return { model: fitted[0].name, leader, tooCloseToCall: true, message };
  }

  const shown = `${metricTitle} (${fixed(best)})`;
  const evidence = (p: string) => `(${TESTS[method]}, ${comparisons.length > 1 ? 'Holm-adjusted ' : ''}p ${p})`;
  if (rivals.length === 0) {
    const p = Math.max(...beaten.map(pAgainst));
    const bound = p < 0.001 ? '< 0.001' : `${beaten.length > 1 ? '≤' : '='} ${fixed(p)}`;
    const message = `Use ${MODEL_TITLES[leader]}. It has the best ${shown}, clearly ahead of ${titles(beaten)} ${evidence(bound)}.`;
    return { model, leader, tooCloseToCall: false, message };
  }
  const p = Math.min(...rivals.map(pAgainst));
  const bound = `${rivals.length > 1 && p < 0.995 ? '≥' : '='} ${fixed(p, p < 0.1 ? 3 : 2)}`;
  const tied = scores.filter((score) => best - score < 1e-12).length > 1;
  const message =
    `Too close to call: ${MODEL_TITLES[leader]} ${tied ? 'shares' : 'has'} the best ${shown} but is not clearly ahead of ` +
    `${titles(rivals)} ${evidence(bound)}. Use ${MODEL_TITLES[model]}, the ${rivals.length > 1 ? 'simplest' : 'simpler'}.`;
  return { model, leader, tooCloseToCall: true, message };
}

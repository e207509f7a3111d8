import { RANK_DECIMALS, TIED_CHANCE, TIED_ODDS, tiedThreshold } from '../../metrics/ties';
import { scriptsOf } from '../../models/scripts';
import { blocks, comment, indented, literal, type Lines } from '../source/lines';
import type { PythonSource } from '../source/model-source';
import { def, list, pythonCall } from '../source/python';
import { foldLines } from './folds';
import { modelCallOf } from './model-call';
import { modelFunctions } from './model-functions';
import { outline } from './outline';
import { AT_THRESHOLD, aucComment, onlyCloseComment, RANKS, TIED_CLASSES, WIDENED } from './prose';
import { PYTHON_FOLDS } from './python-folds';
import { pythonTable } from './python-table';
import { pythonTerms } from './python-terms';
import type { ScriptModel, ScriptPlan } from './script-plan';

const ANY_TEXT = `# A pipe on Windows cannot spell every letter, so those that it lacks are printed as escapes.
if hasattr(sys.stdout, "reconfigure"):
    sys.stdout.reconfigure(errors="backslashreplace")`;

function imports({ plan, report, files }: ScriptPlan, sources: PythonSource[]): string {
  const byModule = new Map([['sklearn', ['metrics']]]);
  if (plan.design?.variables.some(({ basis }) => basis?.kind === 'ns')) byModule.set('scipy.interpolate', ['BSpline']);
  for (const [module, names] of sources.flatMap((source) => Object.entries(source.imports))) {
    byModule.set(module, [...new Set([...(byModule.get(module) ?? []), ...names])].sort());
  }
  const named = [...byModule].map(([module, names]) => `from ${module} import ${names.join(', ')}`).sort();
  const isAscii = files.every(({ ascii }) => ascii);
  return blocks(
    [
      'import os',
      !isAscii && 'import sys',
      plan.positive === null && !report.validation.separateCurves && 'from itertools import permutations',
    ],
    ['import numpy as np', 'import pandas as pd', named],
    !isAscii && ANY_TEXT,
  );
}

const crossValidation = ({ plan }: ScriptPlan) => `def cross_validate(predict_fold):
    probabilities = np.empty((len(y), len(classes)))
    for i in np.unique(fold):${plan.design ? '\n        use_terms(fold != i)' : ''}
        probabilities[fold == i] = predict_fold(i)
    return probabilities`;

const WIDEN = `${WIDENED}
def widen(probabilities, train):
    wide = np.zeros((len(probabilities), len(classes)))
    wide[:, np.unique(y[train])] = probabilities
    return wide`;

function aucFunction({ plan, foldCount, foldLacksClass }: ScriptPlan): Lines {
  const binary = plan.positive !== null;
  const area = 'metrics.roc_auc_score(truth[rows] == a, log_odds[rows])';
  const pair = binary ? '' : 'np.isin(truth, [a, b])';
  const overFolds = [
    `folds = [${binary ? 'fold == i' : `(fold == i) & ${pair}`} for i in np.unique(fold)]`,
    foldLacksClass && 'folds = [rows for rows in folds if len(set(truth[rows])) == 2]',
    `return np.mean([${area} for rows in folds])`,
  ];
  return def(
    'auc(probabilities, a, b)',
    RANKS,
    'logs = np.log(probabilities + 1e-320)',
    binary
      ? `log_odds = np.round(logs[:, a] - logs[:, b], ${RANK_DECIMALS})`
      : `log_odds = np.round(logs[:, a] - np.logaddexp.reduce(np.delete(logs, a, axis=1), axis=1), ${RANK_DECIMALS})`,
    foldCount > 1
      ? overFolds
      : binary
        ? `return ${area.replaceAll('[rows]', '')}`
        : [`rows = ${pair}`, `return ${area}`],
  );
}

const binaryLines = (tie: number) => ({
  decision: [
    AT_THRESHOLD,
    `probabilities = np.where(abs(probabilities - ${tie}) <= ${TIED_CHANCE}, ${tie}, probabilities)`,
    'predicted = np.where(probabilities[:, positive] > threshold, positive, 1 - positive)',
  ],
  auc: 'auc(probabilities, positive, 1 - positive)',
  counts: [
    '"bal_accuracy": metrics.balanced_accuracy_score(truth, predicted),',
    '"sensitivity": metrics.recall_score(truth, predicted, pos_label=positive),',
    '"specificity": metrics.recall_score(truth, predicted, pos_label=1 - positive),',
    '"precision": metrics.precision_score(truth, predicted, pos_label=positive, zero_division=0),',
    '"f_meas": metrics.f1_score(truth, predicted, pos_label=positive),',
  ],
});

const MULTICLASS = {
  decision: [
    TIED_CLASSES,
    `likeliest = probabilities >= probabilities.max(axis=1, keepdims=True) * (1 - ${TIED_ODDS})`,
    'predicted = likeliest.argmax(axis=1)',
    comment('Each class against the rest. A mean skips undefined values.'),
    'tallies = metrics.multilabel_confusion_matrix(truth, predicted, labels=labels)',
    'tn, fp, fn, tp = (pd.Series(cells) for cells in tallies.reshape(-1, 4).T)',
    'sensitivity, specificity = tp / (tp + fn), tn / (tn + fp)',
  ],
  auc: 'np.nanmean([auc(probabilities, a, b) for a, b in permutations(labels, 2)])',
  counts: [
    '"bal_accuracy": (sensitivity.mean() + specificity.mean()) / 2,',
    '"sensitivity": sensitivity.mean(),',
    '"specificity": specificity.mean(),',
    '"precision": metrics.precision_score(truth, predicted, average="macro", zero_division=0),',
    '"f_meas": metrics.f1_score(truth, predicted, average="macro"),',
  ],
};

function evaluateFunction({ plan, report }: ScriptPlan): Lines {
  const { decision, auc, counts } = plan.positive === null ? MULTICLASS : binaryLines(tiedThreshold(plan.threshold));
  const hasUndefined = report.models.some((model) => model.status === 'ok' && model.metrics.mcc === null);
  return [
    comment(
      'Prints the confusion matrix and returns the metrics.',
      hasUndefined && 'scikit-learn gives 0 for some metrics that the report calls undefined.',
    ),
    def(
      `evaluate(title, probabilities${plan.positive === null ? '' : ', threshold'})`,
      'labels = range(len(classes))',
      decision,
      'counts = metrics.confusion_matrix(truth, predicted, labels=labels)',
      'confusion = pd.DataFrame(counts, index=classes, columns=classes)',
      'print(f"\\n{title}")',
      'print(confusion.rename_axis(index="truth", columns="predicted").to_string())',
      'return {',
      indented(
        '    ',
        '"accuracy": metrics.accuracy_score(truth, predicted),',
        counts,
        '"kap": metrics.cohen_kappa_score(truth, predicted),',
        '"mcc": metrics.matthews_corrcoef(truth, predicted),',
        !report.validation.separateCurves && `"roc_auc": ${auc},`,
        '"mn_log_loss": metrics.log_loss(truth, probabilities, labels=labels),',
        '"brier_class": ((probabilities - np.eye(len(classes))[truth]) ** 2).sum(axis=1).mean() / 2,',
      ),
      '}',
    ),
  ];
}

function runLines(script: ScriptPlan, model: ScriptModel, source: PythonSource, predictor: string): Lines {
  const { values, probabilities, threshold } = modelCallOf(script, model, predictor, source.arguments, 'lambda i:');
  return [
    onlyCloseComment(model, source),
    values.map(({ variable, value, comment }) => [
      comment,
      Array.isArray(value) ? list(`${variable} = np.array(`, value, ')') : `${variable} = ${value}`,
    ]),
    `probabilities = ${probabilities}`,
    pythonCall(`results[${literal(model.title)}] = evaluate(`, [
      literal(model.title),
      'probabilities',
      threshold && `threshold=${threshold}`,
    ]),
  ];
}

/** A lone model may also print its estimates. */
function summaryLines({ plan, foldCount }: ScriptPlan, [{ summary }, ...others]: PythonSource[]): Lines {
  if (others.length > 0 || !summary) return false;
  return [
    comment(`The model itself, fitted on ${foldCount > 1 ? 'all' : 'the training'} rows, in the terms' own units.`),
    foldCount > 1 && ['train = np.ones(len(y), dtype=bool)', plan.design && 'use_terms(train)'],
    summary,
  ];
}

/** PEP 8 puts two blank lines around a function, and the comment above it. */
function withBlankLines(script: string): string {
  const parts = script.split('\n\n');
  const isFunction = (part: string | undefined) => /^def /m.test(part ?? '');
  return parts
    .map((part, i) => (i > 0 && (isFunction(part) || isFunction(parts[i - 1])) ? `\n${part}` : part))
    .join('\n\n');
}

export function pythonScript(asRead: ScriptPlan): string {
  const script = { ...asRead, ...asRead.modelled };
  const sources = script.models.map(({ model, fit }) => scriptsOf(model).python(script, fit));
  const { code: models, predictors } = modelFunctions(script.models, sources);
  const evaluation = [
    ...(script.foldCount > 1 ? ['truth = y', crossValidation(script)] : ['truth = y[test]']),
    [aucComment(script), !script.report.validation.separateCurves && aucFunction(script)],
    evaluateFunction(script),
  ];
  const runs = script.models.map((model, i) => runLines(script, model, sources[i], predictors[i]));
  const metrics = ['print("\\nMetrics")', 'print(pd.DataFrame(results).round(4).to_string())'];
  return withBlankLines(
    outline(script, {
      imports: [imports(script, sources)],
      table: [pythonTable(asRead)],
      folds: [foldLines(asRead, PYTHON_FOLDS)],
      terms: [pythonTerms(script, models)],
      models: [models, script.lacksClass && WIDEN],
      evaluation,
      results: [summaryLines(script, sources), 'results = {}', ...runs, metrics],
    }),
  );
}

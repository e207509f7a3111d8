import { tiedThreshold } from '../../metrics/ties';
import { isModelName } from '../../models/identity';
import { scriptsOf } from '../../models/scripts';
import { comment, indented, literal, type Lines } from '../source/lines';
import type { RSource } from '../source/model-source';
import { rCall, rFunction, vector } from '../source/r';
import { foldLines } from './folds';
import { modelCallOf } from './model-call';
import { modelFunctions } from './model-functions';
import { outline } from './outline';
import { AT_THRESHOLD, aucComment, onlyCloseComment, RANKS, TIED_CLASSES, WIDENED } from './prose';
import { R_FOLDS } from './r-folds';
import { rSession } from './r-session';
import { rTable } from './r-table';
import { rTerms } from './r-terms';
import type { ScriptModel, ScriptPlan } from './script-plan';
import { rReadingLibraries } from './typed-reading';

function libraries({ files }: ScriptPlan, sources: RSource[]): Lines {
  const names = new Set([...sources.flatMap((source) => source.libraries), ...rReadingLibraries(files), 'yardstick']);
  return [...names].sort((a, b) => a.localeCompare(b, 'en')).map((name) => `library(${name})`);
}

const SCORE_FOLD = 'probabilities[fold == i, ] <- predict_fold(i)';

const crossValidation = ({ plan }: ScriptPlan) => `cross_validate <- function(predict_fold) {
  probabilities <- matrix(NA_real_, length(y), length(classes))
  for (i in unique(fold)) ${plan.design ? `{\n    use_terms(fold != i)\n    ${SCORE_FOLD}\n  }` : SCORE_FOLD}
  probabilities
}`;

const WIDEN = `${WIDENED}
widen <- function(probabilities, train) {
  wide <- matrix(0, nrow(probabilities), length(classes))
  wide[, classes %in% y[train]] <- probabilities
  wide
}`;

/** glm, multinom and nnet stop short of the optimum, so their log odds are right to about this many decimals. */
const FITTED_DECIMALS = 6;

function aucFunction({ plan, foldCount, foldLacksClass }: ScriptPlan): Lines {
  const binary = plan.positive !== null;
  const rest = binary ? 'probabilities[, b]' : 'rowSums(probabilities[, classes != a])';
  const oveR_FOLDS = [
    binary ? 'folds <- split(rows, fold)' : 'folds <- split(rows, fold[pair])',
    foldLacksClass && 'folds <- Filter(function(part) all(c(a, b) %in% part$truth), folds)',
    'mean(vapply(folds, function(part) roc_auc_vec(part$truth, part$score), 0))',
  ];
  const once = [foldLacksClass && 'if (!all(c(a, b) %in% truth)) return(NA)', 'roc_auc_vec(rows$truth, rows$score)'];
  return rFunction(
    'auc',
    'probabilities, a, b',
    RANKS,
    `log_odds <- round(log(probabilities[, a] / ${rest}), ${FITTED_DECIMALS})`,
    !binary && 'pair <- truth %in% c(a, b)',
    `rows <- data.frame(truth = factor(truth, c(a, b)), score = rank(log_odds))${binary ? '' : '[pair, ]'}`,
    foldCount > 1 ? oveR_FOLDS : once,
  );
}

function evaluateFunction({ plan, report, foldLacksClass }: ScriptPlan): Lines {
  const hasAuc = !report.validation.separateCurves;
  const event = plan.positive === 1 && 'event_level = "second"';
  const tie = tiedThreshold(plan.threshold);
  const near = (tie * (1 - tie) * 10 ** -FITTED_DECIMALS).toExponential(0);
  const binary = {
    decision: [
      'of_truth <- probabilities[cbind(seq_along(truth), as.integer(truth))]',
      AT_THRESHOLD,
      `probabilities[abs(probabilities - ${tie}) <= ${near}] <- ${tie}`,
      'negative <- setdiff(classes, positive)',
      'predicted <- factor(ifelse(probabilities[, positive] > threshold, positive, negative), classes)',
    ],
    scores: [
      hasAuc && 'roc_auc = auc(probabilities, positive, negative)',
      'mn_log_loss = -mean(log(pmax(of_truth, .Machine$double.eps)))',
      'brier_class = mean((1 - of_truth)^2)',
    ],
  };
  const multiclass = {
    decision: [
      TIED_CLASSES,
      `likeliest <- probabilities >= apply(probabilities, 1, max) * (1 - 1e-${FITTED_DECIMALS})`,
      'predicted <- factor(classes[max.col(likeliest, "first")], classes)',
      hasAuc && 'pairs <- subset(expand.grid(a = classes, b = classes, stringsAsFactors = FALSE), a != b)',
      comment('A class that is never predicted has a precision and an F1 of 0. yardstick would skip it.'),
      'tally <- table(truth, predicted)',
      'mentions <- rowSums(tally) + colSums(tally)',
    ],
    scores: [
      'precision = mean((diag(tally) / pmax(colSums(tally), 1))[mentions > 0])',
      'f_meas = mean((2 * diag(tally) / mentions)[mentions > 0])',
      hasAuc &&
        `roc_auc = mean(mapply(auc, list(probabilities), pairs$a, pairs$b)${foldLacksClass ? ', na.rm = TRUE' : ''})`,
      'mn_log_loss = mn_log_loss_vec(truth, probabilities)',
      'brier_class = brier_class_vec(truth, probabilities)',
    ],
  };
  const { decision, scores } = plan.positive === null ? multiclass : binary;
  return [
    comment(
      'Prints the confusion matrix and returns the metrics.',
      plan.positive === null && 'Those of single classes are macro averages.',
    ),
    `evaluate <- function(title, probabilities${plan.positive === null ? '' : ', threshold'}) {`,
    indented(
      '  ',
      'colnames(probabilities) <- classes',
      decision,
      'cat("\\n", title, "\\n", sep = "")',
      'print(table(truth, predicted))',
      rCall('counts <- count_metrics(', ['data.frame(truth, predicted)', 'truth', 'estimate = predicted', event]),
      'c(',
      indented('  ', ['setNames(counts$.estimate, counts$.metric)', ...scores].filter(Boolean).join(',\n')),
      ')',
    ),
    '}',
  ];
}

const countMetrics = ({ plan }: ScriptPlan) => `count_metrics <- metric_set(
  accuracy, bal_accuracy, sensitivity, specificity, ${plan.positive === null ? '' : 'precision, f_meas, '}kap, mcc
)`;

function runLines(script: ScriptPlan, model: ScriptModel, source: RSource, predictor: string): Lines {
  const { values, probabilities, threshold } = modelCallOf(script, model, predictor, source.arguments, 'function(i)');
  return [
    onlyCloseComment(model, source),
    values.map(({ variable, value, comment }) => [comment, vector(`${variable} <- `, [value].flat())]),
    `probabilities <- ${probabilities}`,
    rCall(`results${isModelName(model.name) ? `$${model.title}` : `[[${literal(model.title)}]]`} <- evaluate(`, [
      literal(model.title),
      'probabilities',
      threshold && `threshold = ${threshold}`,
    ]),
  ];
}

/** A lone model that a library fits is also printed, as a course would show it. */
function summaryLines({ plan, foldCount }: ScriptPlan, [{ summary }, ...others]: RSource[]): Lines {
  if (others.length > 0 || !summary) return false;
  return [
    comment(`The model itself, fitted on ${foldCount > 1 ? 'all' : 'the training'} rows.`),
    foldCount > 1 && ['train <- rep(TRUE, length(y))', plan.design && 'use_terms(train)'],
    summary,
  ];
}

export function rScript(asRead: ScriptPlan): string {
  const script = { ...asRead, ...asRead.modelled };
  const { report, foldCount } = script;
  const sources = script.models.map(({ model, fit }) => scriptsOf(model).r(script, fit));
  const { code: models, predictors } = modelFunctions(script.models, sources);
  const session = rSession(script);
  return outline(script, {
    imports: [libraries(script, sources), session.open],
    table: [rTable(asRead)],
    folds: [foldLines(asRead, R_FOLDS)],
    terms: [rTerms(script, models)],
    models: [models, script.lacksClass && WIDEN],
    evaluation: [
      [foldCount > 1 ? 'truth <- y' : 'truth <- y[test]', countMetrics(script)],
      foldCount > 1 && crossValidation(script),
      [aucComment(script), !report.validation.separateCurves && aucFunction(script)],
      evaluateFunction(script),
    ],
    results: [
      summaryLines(script, sources),
      'results <- list()',
      ...script.models.map((model, i) => runLines(script, model, sources[i], predictors[i])),
      [
        'cat("\\nMetrics\\n")',
        `print(round(${script.models.every(({ name }) => isModelName(name)) ? 'as.data.frame' : 'simplify2array'}(results), 4))`,
        session.close,
      ],
    ],
  });
}

import { sum } from '../../math/vector';
import { aucComment, modelCallOf, outline, RANKS, WIDENED } from './prose';
import { rFolds } from './r-folds';
import { plainFit, rModels, rTerms } from './r-models';
import { rCall, rFunction, rTable, vector } from './r-table';
import type { ScriptModel, ScriptPlan } from './script-plan';
import { comment, indented, literal, type Lines } from './source';

function preamble({ models, plan, files, categories, tiedNeighbours, lacksClass, testFrom }: ScriptPlan): Lines {
  const uses = (name: string, when: (model: ScriptModel) => boolean) =>
    models.some((model) => model.name === name && when(model));
  const widths = plan.classes.map((label) => Math.max(label.length, 8) + 2);
  const matrixWidth = sum(widths) + Math.max(...widths);
  const isPlain = ({ setting }: ScriptModel) => setting === 0;
  return [
    uses('knn', () => !tiedNeighbours) && 'library(class)',
    (uses('lda', isPlain) || uses('qda', isPlain)) && 'library(MASS)',
    uses('logistic', (model) => !isPlain(model) || plan.positive === null || lacksClass) && 'library(nnet)',
    'library(yardstick)',
    matrixWidth > 80 && `options(width = ${Math.min(matrixWidth, 10_000)})  # Keeps a confusion matrix in one piece.`,
    files.some(({ ascii }) => !ascii) && 'if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))',
    (categories.length > 0 || plan.validation.method === 'groups' || typeof testFrom === 'string') &&
      'invisible(Sys.setlocale("LC_COLLATE", "C"))  # Text then sorts alike on every computer.',
  ];
}

const CROSS_VALIDATE = `cross_validate <- function(predict_fold) {
  probabilities <- matrix(NA_real_, length(y), length(classes))
  for (i in unique(fold)) probabilities[fold == i, ] <- predict_fold(i)
  probabilities
}`;

const WIDEN = `${WIDENED}
widen <- function(probabilities, train) {
  wide <- matrix(0, nrow(probabilities), length(classes))
  wide[, classes %in% y[train]] <- probabilities
  wide
}`;

function aucFunction({ plan, foldCount, foldLacksClass }: ScriptPlan): Lines {
  const binary = plan.positive !== null;
  const rest = binary ? 'probabilities[, b]' : 'rowSums(probabilities[, classes != a])';
  const overFolds = [
    binary ? 'folds <- split(rows, fold)' : 'folds <- split(rows, fold[pair])',
    foldLacksClass && 'folds <- Filter(function(part) all(c(a, b) %in% part$truth), folds)',
    'mean(vapply(folds, function(part) roc_auc_vec(part$truth, part$score), 0))',
  ];
  const once = [foldLacksClass && 'if (!all(c(a, b) %in% truth)) return(NA)', 'roc_auc_vec(rows$truth, rows$score)'];
  return rFunction(
    'auc',
    'probabilities, a, b',
    RANKS,
    `log_odds <- round(log(probabilities[, a] / ${rest}), 10)`,
    !binary && 'pair <- truth %in% c(a, b)',
    `rows <- data.frame(truth = factor(truth, c(a, b)), score = rank(log_odds))${binary ? '' : '[pair, ]'}`,
    foldCount > 1 ? overFolds : once,
  );
}

function evaluateFunction({ plan, report, foldLacksClass }: ScriptPlan): Lines {
  const hasAuc = !report.validation.separateCurves;
  const event = plan.positive === 1 && 'event_level = "second"';
  const binary = {
    decision: [
      'of_truth <- probabilities[cbind(seq_along(truth), as.integer(truth))]',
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
      'predicted <- factor(classes[max.col(probabilities, "first")], classes)',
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

function runLines(recipe: ScriptPlan, model: ScriptModel): Lines {
  const { values, probabilities, threshold } = modelCallOf(recipe, model, 'function(i)');
  return [
    values.map(({ variable, value, comment }) => [comment, vector(`${variable} <- `, [value].flat())]),
    `probabilities <- ${probabilities}`,
    rCall(`results$${model.title} <- evaluate(`, [
      literal(model.title),
      'probabilities',
      threshold && `threshold = ${threshold}`,
    ]),
  ];
}

/** A lone model that a library fits is also printed, as a course would show it. */
function summaryLines(recipe: ScriptPlan): Lines {
  const [model, ...others] = recipe.models;
  if (others.length > 0 || !model.plain || recipe.lacksClass) return false;
  const fit = `model <- ${plainFit(recipe, model)}`;
  return [
    comment(`The model itself, fitted on ${recipe.foldCount > 1 ? 'all' : 'the training'} rows.`),
    recipe.foldCount > 1 && 'train <- rep(TRUE, length(y))',
    'x <- independent(make_terms(train, train))',
    fit,
    model.name === 'logistic' && recipe.plan.positive !== null ? 'print(summary(model))' : 'print(model)',
  ];
}

export function rScript(recipe: ScriptPlan): string {
  const { report, foldCount } = recipe;
  const models = rModels(recipe);
  return outline(recipe, {
    imports: [preamble(recipe)],
    table: [rTable(recipe)],
    folds: [rFolds(recipe)],
    terms: [rTerms(recipe, models)],
    models: [models, recipe.lacksClass && WIDEN],
    evaluation: [
      [foldCount > 1 ? 'truth <- y' : 'truth <- y[test]', countMetrics(recipe)],
      foldCount > 1 && CROSS_VALIDATE,
      [aucComment(recipe), !report.validation.separateCurves && aucFunction(recipe)],
      evaluateFunction(recipe),
    ],
    results: [
      summaryLines(recipe),
      'results <- list()',
      ...recipe.models.map((model) => runLines(recipe, model)),
      ['cat("\\nMetrics\\n")', 'print(round(as.data.frame(results), 4))'],
    ],
  });
}

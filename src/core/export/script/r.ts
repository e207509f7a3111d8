import { aucComment, RANKS, runOf, title, WIDENED } from './prose';
import { modelsSection, plainFit, termsSection } from './r-models';
import { call, foldsSection, tableSection, vector } from './r-table';
import type { ModelRecipe, Recipe } from './recipe';
import { blocks, comment, heading, indented, lines, literal, type Lines } from './source';

function preamble({ models, plan, files, categories, tiedNeighbours, lacksClass }: Recipe): Lines {
  const uses = (name: string, when: (model: ModelRecipe) => boolean) =>
    models.some((model) => model.name === name && when(model));
  const isPlain = ({ setting }: ModelRecipe) => setting === 0;
  return [
    uses('knn', () => !tiedNeighbours) && 'library(class)',
    (uses('lda', isPlain) || uses('qda', isPlain)) && 'library(MASS)',
    uses('logistic', (model) => !isPlain(model) || plan.positive === null || lacksClass) && 'library(nnet)',
    'library(yardstick)',
    files.some(({ ascii }) => !ascii) && 'if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))',
    (categories.length > 0 || plan.validation.method === 'groups') &&
      'invisible(Sys.setlocale("LC_COLLATE", "C"))  # Levels then sort alike on every computer.',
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

function aucFunction({ plan, foldCount, foldLacksClass }: Recipe): Lines {
  const binary = plan.positive !== null;
  const area = (rows: string) => `roc_auc_vec(factor(truth[${rows}], c(a, b)), rank(log_odds[${rows}]))`;
  const pair = binary ? 'seq_along(truth)' : 'which(truth %in% c(a, b))';
  const both = 'function(rows) all(c(a, b) %in% truth[rows])';
  return [
    'auc <- function(probabilities, a, b) {',
    indented(
      '  ',
      RANKS,
      binary
        ? 'log_odds <- round(log(probabilities[, a] / probabilities[, b]), 10)'
        : 'log_odds <- round(log(probabilities[, a] / rowSums(probabilities[, classes != a])), 10)',
      `rows <- ${pair}`,
      foldCount > 1
        ? [
            foldLacksClass ? `folds <- Filter(${both}, split(rows, fold[rows]))` : 'folds <- split(rows, fold[rows])',
            `mean(vapply(folds, function(rows) ${area('rows')}, 0))`,
          ]
        : [foldLacksClass && 'if (!all(c(a, b) %in% truth)) return(NA)', area('rows')],
    ),
    '}',
  ];
}

function evaluateFunction({ plan, report, foldLacksClass }: Recipe): Lines {
  const hasAuc = !report.validation.separateCurves;
  const event = plan.positive === 1 && 'event_level = "second"';
  const binary = {
    decision: [
      'negative <- setdiff(classes, positive)',
      'predicted <- factor(ifelse(probabilities[, positive] > threshold, positive, negative), classes)',
    ],
    scores: [
      hasAuc && 'roc_auc = auc(probabilities, positive, negative)',
      call('mn_log_loss = mn_log_loss_vec(', ['truth', 'probabilities[, positive]', event]),
      'brier_class = mean((probabilities[, positive] - (truth == positive))^2)',
    ],
  };
  const multiclass = {
    decision: [
      'predicted <- factor(classes[max.col(probabilities, "first")], classes)',
      hasAuc && 'pairs <- subset(expand.grid(a = classes, b = classes, stringsAsFactors = FALSE), a != b)',
    ],
    scores: [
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
      call('counts <- count_metrics(', ['data.frame(truth, predicted)', 'truth', 'estimate = predicted', event]),
      'c(',
      indented('  ', ['setNames(counts$.estimate, counts$.metric)', ...scores].filter(Boolean).join(',\n')),
      ')',
    ),
    '}',
  ];
}

const COUNT_METRICS = `count_metrics <- metric_set(
  accuracy, bal_accuracy, sensitivity, specificity, precision, f_meas, kap, mcc
)`;

function runLines(recipe: Recipe, model: ModelRecipe): Lines {
  const { values, probabilities, threshold } = runOf(recipe, model, 'function(i)');
  return [
    values.map(({ variable, value, comment }) => [comment, vector(`${variable} <- `, [value].flat())]),
    `probabilities <- ${probabilities}`,
    call(`results$${model.title} <- evaluate(`, [
      literal(model.title),
      'probabilities',
      threshold && `threshold = ${threshold}`,
    ]),
  ];
}

/** A lone model that a library fits is also printed, as a course would show it. */
function summaryLines(recipe: Recipe): Lines {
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

export function rScript(recipe: Recipe): string {
  const { report, foldCount } = recipe;
  const models = modelsSection(recipe);
  const script = blocks(
    title(recipe),
    preamble(recipe),
    heading('The table'),
    tableSection(recipe),
    heading('The rows to hold out'),
    foldsSection(recipe),
    heading('From columns to terms'),
    termsSection(recipe, models),
    heading(recipe.models.length > 1 ? 'The models' : 'The model'),
    models,
    recipe.lacksClass && WIDEN,
    heading('Evaluation'),
    foldCount > 1 && CROSS_VALIDATE,
    lines(foldCount > 1 ? 'truth <- y' : 'truth <- y[test]', COUNT_METRICS),
    [aucComment(recipe), !report.validation.separateCurves && aucFunction(recipe)],
    evaluateFunction(recipe),
    heading('Results'),
    summaryLines(recipe),
    'results <- list()',
    ...recipe.models.map((model) => runLines(recipe, model)),
    ['cat("\\nMetrics\\n")', 'print(round(as.data.frame(results), 4))'],
  );
  return `${script}\n`;
}

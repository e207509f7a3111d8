// The R script's terms and models. Each model is a function from two masks of rows to a matrix of probabilities.
import { ALIASED, LUMPED, SHRINKAGE, termsComment, unboundedComment, UNSEEN, VOTERS } from './prose';
import { rCall, rFunction } from './r-table';
import { fits, isAlwaysPositive, unused, type ScriptModel, type ScriptPlan } from './script-plan';
import { blocks, comment, type Lines } from './source';

const labels = ({ lacksClass }: ScriptPlan) => (lacksClass ? 'droplevels(y[train])' : 'y[train]');

function indicators(recipe: ScriptPlan): string {
  const knn = fits(recipe, 'knn');
  return rFunction(
    'indicators',
    knn ? 'name, train, all_levels' : 'name, train',
    'x <- as.character(data[[name]])',
    'counts <- table(droplevels(data[[name]][train]))',
    'seen <- names(counts)',
    UNSEEN,
    'x[!x %in% seen] <- seen[which.max(counts)]',
    recipe.lumps && [
      LUMPED,
      'if (length(seen) > 50) {',
      `  seen <- c(seen[sort(order(-counts)[1:49])], "${recipe.words.other}")`,
      `  x[!x %in% seen] <- "${recipe.words.other}"`,
      '}',
    ],
    'terms <- outer(x, seen, "==") + 0',
    `colnames(terms) <- paste0(name, "${recipe.words.equals}", seen)`,
    knn ? 'if (all_levels) terms else terms[, -1, drop = FALSE]' : 'terms[, -1, drop = FALSE]',
  );
}

function makeTerms(recipe: ScriptPlan): string {
  const { numbers, categories, fillsNumbers, lacksMedian } = recipe;
  const allLevels = categories.length > 0 && fits(recipe, 'knn');
  const indicate = `indicators(name, train${allLevels ? ', all_levels' : ''})`;
  const term = numbers.length > 0 ? `if (name %in% numbers) as.matrix(data[name]) else ${indicate}` : indicate;
  return rFunction(
    'make_terms',
    `train, test${allLevels ? ', all_levels = FALSE' : ''}`,
    fillsNumbers && [
      'data[numbers] <- lapply(data[numbers], function(x) {',
      lacksMedian
        ? '  replace(x, is.na(x), if (all(is.na(x[train]))) 0 else median(x[train], na.rm = TRUE))'
        : '  replace(x, is.na(x), median(x[train], na.rm = TRUE))',
      '})',
    ],
    categories.length > 0
      ? ['x <- do.call(cbind, lapply(features, function(name) {', `  ${term}`, '}))']
      : 'x <- as.matrix(data[features])',
    'varies <- apply(x[train, , drop = FALSE], 2, function(term) any(term != term[1]))',
    'list(train = x[train, varies, drop = FALSE], test = x[test, varies, drop = FALSE])',
  );
}

function independent({ plan }: ScriptPlan): Lines {
  const hasDots = plan.features.some(({ name }) => /^\.+\d*$/.test(name));
  return [
    ALIASED,
    rFunction(
      'independent',
      'x',
      hasDots && [
        comment('A name such as . or ..2 has a meaning of its own in a formula.'),
        'colnames(x$train) <- colnames(x$test) <- sub("^[.]", "X.", colnames(x$train))',
      ],
      'decomposition <- qr(scale(x$train))',
      'kept <- sort(head(decomposition$pivot, decomposition$rank))',
      'lapply(x, function(part) part[, kept, drop = FALSE])',
    ),
  ];
}

const STANDARDISE = `standardise <- function(x) {
  lapply(x, scale, center = colMeans(x$train), scale = apply(x$train, 2, sd))
}`;

/** `models` is the text of the models' section, which shows the functions that it needs. */
export function rTerms(recipe: ScriptPlan, models: string): string {
  return blocks(
    recipe.categories.length > 0 && indicators(recipe),
    [termsComment(recipe), makeTerms(recipe)],
    models.includes('independent(') && independent(recipe),
    models.includes('standardise(') && STANDARDISE,
  );
}

const PLAIN_TERMS = 'x <- independent(make_terms(train, test))';

function standardisedTerms({ setting }: ScriptModel, parameter: string): Lines {
  if (setting === 0) return 'x <- standardise(independent(make_terms(train, test)))';
  return [
    'x <- standardise(make_terms(train, test))',
    !isAlwaysPositive(setting) && `if (${parameter} == 0) x <- independent(x)`,
  ];
}

/** The library call that fits a model's plain form to `x$train`. */
export function plainFit(recipe: ScriptPlan, { name }: ScriptModel): string {
  const { plan } = recipe;
  if (name === 'lda' || name === 'qda') {
    const { method } = plan.options[name];
    return rCall(`${name}(`, [
      'x$train',
      labels(recipe),
      plan.options[name].priors && `prior = ${priors(recipe, name)}`,
      method === 'mle' && 'method = "mle"',
      name === 'lda' && 'tol = 1e-8',
    ]);
  }
  const outcome = unused('outcome', (word) => plan.features.some((column) => column.name === word));
  return plan.positive === null
    ? rCall('multinom(', [
        `${outcome} ~ .`,
        `data.frame(${outcome} = y[train], x$train)`,
        'maxit = 10000, reltol = 1e-14',
        'MaxNWts = Inf',
        'trace = FALSE',
      ])
    : `glm(${outcome} ~ ., binomial, data.frame(${outcome} = y[train] == positive, x$train))`;
}

function priors({ plan, lacksClass }: ScriptPlan, name: 'lda' | 'qda'): string {
  const given = `c(${plan.options[name].priors!.join(', ')})`;
  return lacksClass ? `proportions(${given}[classes %in% y[train]])` : given;
}

function logistic(recipe: ScriptPlan, model: ScriptModel): Lines {
  const { positive } = recipe.plan;
  const fit = `model <- ${plainFit(recipe, model)}`;
  const binomial = [
    fit,
    'log_odds <- predict(model, data.frame(x$test))',
    positive === 0 ? 'plogis(cbind(log_odds, -log_odds))' : 'plogis(cbind(-log_odds, log_odds))',
  ];
  if (model.setting === 0 && !recipe.lacksClass) {
    const multinomial = [
      standardisedTerms(model, ''),
      fit,
      'rbind(predict(model, data.frame(x$test), type = "probs"))',
    ];
    const body = positive === null ? multinomial : [PLAIN_TERMS, binomial];
    return [unboundedComment(recipe), rFunction('predict_logistic', 'train, test', body)];
  }
  const forMany = recipe.lacksClass ? 'if (ncol(targets) == 2) penalty else penalty / 2' : 'penalty / 2';
  const decay = positive === null ? forMany : 'penalty';
  const ridge = [
    `targets <- class.ind(${labels(recipe)})`,
    `decay <- rep(c(0, rep(${decay}, ncol(x$train))), ncol(targets))`,
    'model <- nnet(',
    '  x$train, targets, size = 0, skip = TRUE, softmax = TRUE, rang = 0, decay = decay,',
    '  maxit = 10000, abstol = 0, reltol = 1e-14, MaxNWts = Inf, trace = FALSE',
    ')',
    'predict(model, x$test)',
  ];
  return [
    comment(
      'Ridge adds penalty / 2 times the sum of squared coefficients, on standardised terms.',
      'A network with no hidden layer is this very model. Its intercepts have no decay.',
      positive !== null && 'Its two outputs take half of each coefficient, so the decay is the whole penalty.',
    ),
    !isAlwaysPositive(model.setting) && unboundedComment(recipe),
    rFunction(
      'predict_logistic',
      model.setting === 0 ? 'train, test, penalty = 0' : 'train, test, penalty',
      standardisedTerms(model, 'penalty'),
      ridge,
    ),
  ];
}

function discriminant(recipe: ScriptPlan, model: ScriptModel, name: 'lda' | 'qda'): Lines {
  if (model.setting === 0) {
    const fit = `model <- ${plainFit(recipe, model)}`;
    return rFunction(`predict_${name}`, 'train, test', PLAIN_TERMS, fit, 'predict(model, x$test)$posterior');
  }
  const options = recipe.plan.options[name];
  const own = name === 'lda' ? 'pooled' : 'scatter[[k]] / max(degrees[k], 1)';
  return [
    comment(`MASS::${name} cannot regularise, so the densities are worked out here, on standardised terms.`, SHRINKAGE),
    rFunction(
      `predict_${name}`,
      'train, test, r',
      standardisedTerms(model, 'r'),
      `members <- split.data.frame(x$train, ${labels(recipe)})`,
      'sizes <- sapply(members, nrow)',
      `prior <- ${options.priors ? priors(recipe, name) : 'sizes / sum(sizes)'}`,
      options.method === 'mle' ? 'degrees <- sizes' : 'degrees <- sizes - 1',
      'scatter <- lapply(members, function(rows) crossprod(scale(rows, scale = FALSE)))',
      'pooled <- Reduce(`+`, scatter) / sum(degrees)',
      'target <- 0.9 * pooled + 0.1 * diag(ncol(pooled))',
      'score <- do.call(cbind, lapply(seq_along(members), function(k) {',
      `  covariance <- (1 - r) * ${own} + r * target`,
      '  distance <- mahalanobis(x$test, colMeans(members[[k]]), covariance, tol = 0)',
      '  log(prior[k]) - (distance + c(determinant(covariance)$modulus)) / 2',
      '}))',
      'proportions(exp(score - apply(score, 1, max)), 1)',
    ),
  ];
}

function neighbours(recipe: ScriptPlan): Lines {
  const { plan, numbers, categories, tiedNeighbours } = recipe;
  const scales = plan.options.knn.scale && numbers.length > 0;
  const made = `make_terms(train, test${categories.length > 0 ? ', all_levels = TRUE' : ''})`;
  const terms =
    scales && categories.length > 0
      ? [
          `x <- ${made}`,
          comment('Numbers are standardised; indicators stay 0 or 1.'),
          'spread <- ifelse(colnames(x$train) %in% numbers, apply(x$train, 2, sd), 1)',
          'x <- lapply(x, scale, center = colMeans(x$train), scale = spread)',
        ]
      : `x <- ${scales ? `standardise(${made})` : made}`;
  const byHand = [
    `labels <- ${labels(recipe)}`,
    'points <- t(x$train)',
    't(apply(x$test, 1, function(row) {',
    '  distance <- colSums((points - row)^2)',
    '  voters <- distance <= sort(distance, partial = k)[k] * (1 + 1e-4)',
    '  tabulate(labels[voters], nlevels(labels)) / sum(voters)',
    '}))',
  ];
  const byLibrary = [
    comment("knn reports only the winner's share, so each class is put to a vote against the rest."),
    `do.call(cbind, lapply(${recipe.lacksClass ? `levels(${labels(recipe)})` : 'classes'}, function(label) {`,
    '  winner <- knn(x$train, x$test, factor(y[train] == label), k, prob = TRUE)',
    '  votes <- round(attr(winner, "prob") * k)',
    '  ifelse(winner == "TRUE", votes, k - votes) / k',
    '}))',
  ];
  return [
    tiedNeighbours &&
      comment(
        VOTERS,
        'This table has such ties, and class::knn misses some and fails on many, so the votes are counted here.',
      ),
    rFunction('predict_knn', 'train, test, k', terms, tiedNeighbours ? byHand : byLibrary),
  ];
}

export function rModels(recipe: ScriptPlan): string {
  return blocks(
    ...recipe.models.map((model) => {
      if (model.name === 'logistic') return logistic(recipe, model);
      return model.name === 'knn' ? neighbours(recipe) : discriminant(recipe, model, model.name);
    }),
  );
}

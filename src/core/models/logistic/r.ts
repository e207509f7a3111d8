import { comment, type Lines } from '../../export/source/lines';
import {
  isAlwaysPositive,
  unused,
  type PerFold,
  type RSource,
  type TableFacts,
} from '../../export/source/model-source';
import { rCall, rFunction, rLabels, rPlainTerms, rStandardisedTerms } from '../../export/source/r';
import { penaltyArguments, RIDGE, unboundedComment, type LogisticFacts } from './prose';

function plainFit({ positive, numbers, categories }: TableFacts): string {
  const outcome = unused('outcome', (word) => numbers.includes(word) || categories.includes(word));
  return positive === null
    ? rCall('model <- multinom(', [
        `${outcome} ~ .`,
        `data.frame(${outcome} = y[train], x$train)`,
        'maxit = 10000, reltol = 1e-14',
        'MaxNWts = Inf',
        'trace = FALSE',
      ])
    : `model <- glm(${outcome} ~ ., binomial, data.frame(${outcome} = y[train] == positive, x$train))`;
}

function plainFunction(table: TableFacts): Lines {
  const { positive } = table;
  const binomial = [
    rPlainTerms(),
    plainFit(table),
    'log_odds <- predict(model, data.frame(x$test))',
    positive === 0 ? 'plogis(cbind(log_odds, -log_odds))' : 'plogis(cbind(-log_odds, log_odds))',
  ];
  const multinomial = [
    rStandardisedTerms(0, 'penalty', table),
    plainFit(table),
    'rbind(predict(model, data.frame(x$test), type = "probs"))',
  ];
  return [
    unboundedComment(table),
    rFunction('predict_logistic', 'train, test', positive === null ? multinomial : binomial),
  ];
}

function ridgeFunction(table: TableFacts, penalty: PerFold): Lines {
  const { positive } = table;
  const forMany = table.lacksClass ? 'if (ncol(targets) == 2) penalty else penalty / 2' : 'penalty / 2';
  const decay = positive === null ? forMany : 'penalty';
  const ridge = [
    `targets <- class.ind(${rLabels(table)})`,
    `decay <- rep(c(0, rep(${decay}, ncol(x$train))), ncol(targets))`,
    'model <- nnet(',
    '  x$train, targets, size = 0, skip = TRUE, softmax = TRUE, rang = 0, decay = decay,',
    '  maxit = 10000, abstol = 0, reltol = 1e-14, MaxNWts = Inf, trace = FALSE',
    ')',
    'predict(model, x$test)',
  ];
  return [
    comment(
      RIDGE,
      'A network with no hidden layer is this very model. Its intercepts have no decay.',
      positive !== null && 'Its two outputs take half of each coefficient, so the decay is the whole penalty.',
    ),
    !isAlwaysPositive(penalty) && unboundedComment(table),
    rFunction(
      'predict_logistic',
      penalty === 0 ? 'train, test, penalty = 0' : 'train, test, penalty',
      rStandardisedTerms(penalty, 'penalty', table),
      ridge,
    ),
  ];
}

export function logisticR(table: TableFacts, fit: LogisticFacts): RSource {
  const isPlain = fit.tuned.penalty === 0 && !table.lacksClass;
  const isBinary = table.positive !== null;
  return {
    libraries: isPlain && isBinary ? [] : ['nnet'],
    arguments: penaltyArguments(fit),
    functions: [isPlain ? plainFunction(table) : ridgeFunction(table, fit.tuned.penalty)],
    summary: isPlain &&
      fit.finalTuned.penalty === 0 && [
        rPlainTerms('train'),
        plainFit(table),
        isBinary ? 'print(summary(model))' : 'print(model)',
      ],
  };
}

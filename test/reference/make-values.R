# Writes values.json: for each case a table, a config, and the part of our report that R can confirm.
# From the project's root:  Rscript test/reference/make-values.R
suppressMessages({ library(MASS); library(nnet); library(class); library(e1071); library(yardstick); library(pROC); library(jsonlite) })

table_of <- function(name) read.csv(file.path("test/data", name), stringsAsFactors = TRUE)
tight <- glm.control(epsilon = 1e-14, maxit = 100)

# Each learner gives the test rows' probabilities, one column a class.
two_columns <- function(p) cbind(1 - p, p)
by_glm <- function(f) function(train, test) two_columns(predict(glm(f, binomial, train, control = tight), test, "response"))
by_lda <- function(f, ...) function(train, test) predict(lda(f, train, ...), test)$posterior
by_qda <- function(f, ...) function(train, test) predict(qda(f, train, ...), test)$posterior
by_bayes <- function(f, ...) function(train, test) predict(naiveBayes(f, train, ...), test, "raw")
by_multinom <- function(f) function(train, test) {
  # On centred, scaled columns nnet's optimiser reaches the maximum.
  for (name in all.vars(f)[-1]) {
    test[[name]] <- (test[[name]] - mean(train[[name]])) / sd(train[[name]])
    train[[name]] <- c(scale(train[[name]]))
  }
  predict(multinom(f, train, trace = FALSE, maxit = 1e4, reltol = 1e-16), test, "probs")
}

# class::knn gives only the winner's share and breaks ties at random, so the votes are counted here and checked by it.
by_knn <- function(f, k, standardise = TRUE) function(train, test) {
  spread_out <- function(d) do.call(cbind, lapply(all.vars(f)[-1], function(name) {
    if (is.factor(d[[name]])) class.ind(d[[name]])
    else if (standardise) (d[[name]] - mean(train[[name]])) / sd(train[[name]]) else d[[name]]
  }))
  known <- spread_out(train); asked <- spread_out(test); labels <- train[[all.vars(f)[1]]]
  shares <- t(sapply(seq_len(nrow(asked)), function(i) {
    squared <- rowSums(sweep(known, 2, asked[i, ])^2)
    proportions(table(labels[squared <= 1.0001 * sort(squared)[k]]))
  }))
  stopifnot(mean(abs(apply(shares, 1, max) - attr(knn(known, asked, labels, k, prob = TRUE), "prob")) < 1e-9) > 0.99)
  shares
}

# Ridge by its definition: the penalised likelihood, with one vector for two classes and one a class for more.
by_ridge <- function(f, lambda) function(train, test) {
  X <- scale(model.matrix(f, train)[, -1]); Y <- class.ind(train[[all.vars(f)[1]]])
  free <- if (ncol(Y) == 2) 2 else seq_len(ncol(Y))
  shares <- function(b, X) {
    B <- matrix(0, ncol(X) + 1, ncol(Y)); B[, free] <- b
    proportions(exp(cbind(1, X) %*% B), 1)
  }
  slopes <- rep(c(0, rep(1, ncol(X))), length(free))
  loss <- function(b) -sum(Y * log(shares(b, X))) + lambda / 2 * sum((slopes * b)^2)
  gradient <- function(b) c(crossprod(cbind(1, X), shares(b, X) - Y)[, free]) + lambda * slopes * b
  b <- optim(0 * slopes, loss, gradient, method = "L-BFGS-B", control = list(factr = 1, pgtol = 0, maxit = 1e4))$par
  shares(b, scale(model.matrix(f, test)[, -1], attr(X, "scaled:center"), attr(X, "scaled:scale")))
}

by_shrinking <- function(f, r, pooled_only = FALSE) function(train, test) {
  X <- model.matrix(f, train)[, -1]; groups <- split.data.frame(X, train[[all.vars(f)[1]]])
  pooled <- Reduce(`+`, lapply(groups, function(g) (nrow(g) - 1) * cov(g))) / (nrow(X) - length(groups))
  logs <- sapply(groups, function(g) {
    S <- (1 - r) * (if (pooled_only) pooled else cov(g)) + r * (0.9 * pooled + 0.1 * diag(apply(X, 2, var)))
    log(nrow(g)) - mahalanobis(model.matrix(f, test)[, -1], colMeans(g), S, tol = 0) / 2 - c(determinant(S)$modulus) / 2
  })
  proportions(exp(logs - apply(logs, 1, max)), 1)
}

# `fold` names the fold that holds each row out, and is NA for a row that only trains. With none, all rows do both.
validate <- function(d, learner, fold = NULL) {
  if (is.null(fold)) return(list(P = unname(learner(d, d)), rows = seq_len(nrow(d)), fold = rep(1, nrow(d))))
  rows <- which(!is.na(fold)); P <- NULL
  for (one in unique(fold[rows])) {
    out <- fold %in% one
    e <- data.frame(lapply(d, function(x) if (is.numeric(x)) replace(x, is.na(x), median(x[!out], na.rm = TRUE)) else x))
    scores <- matrix(learner(e[!out, ], e[out, ]), sum(out))
    if (is.null(P)) P <- matrix(NA, nrow(d), ncol(scores))
    P[out, ] <- scores
  }
  list(P = P[rows, ], rows = rows, fold = fold[rows])
}

decisions <- function(truth, P, positive, threshold) {
  index <- if (is.null(positive)) max.col(P, "first") else ifelse(P[, positive] > threshold, positive, 3 - positive)
  factor(levels(truth)[index], levels(truth))
}

fold_aucs <- function(truth, held, positive) sapply(split(seq_along(truth), held$fold), function(i) {
  if (is.null(positive)) roc_auc_vec(truth[i], held$P[i, ], estimator = "hand_till")
  else roc_auc_vec(truth[i], held$P[i, positive], event_level = c("first", "second")[positive])
})
nadeau_bengio <- function(x) sd(x) * sqrt(1 / length(x) + 1 / (length(x) - 1))

# Newcombe's score interval for classes of these sizes; for more than two, with 2/K of the pairs' mean variance.
newcombe <- function(auc, sizes) {
  variance <- function(t) 2 / length(sizes) * mean(combn(c(sizes), 2, function(n) {
    t * (1 - t) * (1 + (mean(n) - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / prod(n)
  }))
  excess <- function(t) (t - auc)^2 - qnorm(0.975)^2 * variance(t)
  c(uniroot(excess, c(0, auc - 1e-9), tol = 1e-12)$root, if (auc < 1) uniroot(excess, c(auc, 1), tol = 1e-12)$root else 1)
}

measures <- function(name, truth, held, positive, threshold) {
  said <- decisions(truth, held$P, positive, threshold)
  level <- c("first", "second")[positive %||% 1]
  scores <- if (is.null(positive)) held$P else held$P[, positive]
  of_counts <- metric_set(accuracy, bal_accuracy, sensitivity, specificity, precision, recall, f_meas, ppv, npv, kap, mcc, j_index)
  found <- suppressWarnings(of_counts(data.frame(truth, said), truth, estimate = said, event_level = level))
  metrics <- c(as.list(setNames(found$.estimate, found$.metric)), list(
    pr_auc = pr_auc_vec(truth, scores, event_level = level),
    average_precision = average_precision_vec(truth, scores, event_level = level),
    mn_log_loss = mn_log_loss_vec(truth, scores, event_level = level),
    brier_class = sum((held$P - class.ind(truth))^2) / length(truth) / 2))
  confusion <- unclass(table(truth, said))
  intervals <- list(accuracy = c(prop.test(sum(diag(confusion)), length(truth), correct = FALSE)$conf.int))
  if (anyDuplicated(held$fold)) {
    aucs <- fold_aucs(truth, held, positive); metrics$roc_auc <- mean(aucs)
    corrected <- if (length(aucs) > 1) pmin(1, mean(aucs) + c(-1, 1) * qt(0.975, length(aucs) - 1) * nadeau_bengio(aucs))
    intervals$roc_auc <- if (length(aucs) == 1 && !is.null(positive)) c(ci.auc(roc_of(truth, held, positive)))[-2]
      else range(corrected, newcombe(mean(aucs), table(truth)))
  }
  first <- lapply(1:5, function(i) list(row = held$rows[i], probabilities = held$P[i, ]))
  list(name = name, confusion = unname(confusion), metrics = metrics, intervals = intervals, heldOut = first)
}
roc_of <- function(truth, held, positive) roc(as.integer(truth) == positive, held$P[, positive], direction = "<", quiet = TRUE)

paired_p <- function(truth, a, b, positive) {
  if (length(unique(a$fold)) > 1) {
    gaps <- fold_aucs(truth, a, positive) - fold_aucs(truth, b, positive)
    2 * pt(abs(mean(gaps)) / nadeau_bengio(gaps), length(gaps) - 1, lower.tail = FALSE)
  } else if (!is.null(positive)) roc.test(roc_of(truth, a, positive), roc_of(truth, b, positive))$p.value
  else mcnemar.test(decisions(truth, a$P, NULL) == truth, decisions(truth, b$P, NULL) == truth)$p.value
}

cases <- list()
add <- function(about, file, f, learners, validation, fold, ..., d = table_of(file), fits = NULL, tests = FALSE) {
  config <- list(response = all.vars(f)[1], features = I(all.vars(f)[-1]), models = I(names(learners)), validation = validation, ...)
  positive <- if (!is.null(config$positive)) match(config$positive, levels(d[[config$response]]))
  held <- lapply(learners, function(learner) validate(d, learner, fold))
  truth <- d[[config$response]][held[[1]]$rows]
  expected <- list(models = lapply(names(held), function(name) {
    c(measures(name, truth, held[[name]], positive, config$threshold %||% 0.5), if (!is.null(fits[[name]])) list(fit = fits[[name]]))
  }))
  if (tests) {
    p <- combn(held, 2, function(pair) paired_p(truth, pair[[1]], pair[[2]], positive))
    expected$comparisons <- data.frame(p = p, pAdjusted = p.adjust(p, "holm"))
  }
  cases[[length(cases) + 1]] <<- list(about = about, file = file, config = config, expected = expected)
}

glm_summary <- function(f, d) {
  usual <- suppressWarnings(glm(f, binomial, d))
  exact <- suppressWarnings(glm(f, binomial, d, control = tight))
  exact <- suppressWarnings(update(exact, start = coef(exact)))
  s <- unname(summary(exact)$coefficients)
  figures <- list(deviance = usual$deviance, aic = usual$aic, residuals = unname(quantile(residuals(exact))))
  capped <- max(abs(usual$linear.predictors)) > 30
  # Past log odds of 30, glm caps the probabilities. Each row's own loss, from plogis, has no such cap.
  side <- 2 * exact$y - 1; loss <- -2 * plogis(side * exact$linear.predictors, log.p = TRUE)
  uncapped <- list(deviance = sum(loss), aic = sum(loss) + 2 * exact$rank, residuals = unname(quantile(side * sqrt(loss))))
  c(list(coefficients = data.frame(estimate = s[, 1], stdError = s[, 2], z = s[, 3], p = s[, 4]),
    nullDeviance = usual$null.deviance, nullDegrees = usual$df.null, residualDegrees = usual$df.residual),
    if (capped) c(uncapped, list(asGlm = figures)) else c(figures, list(iterations = usual$iter)))
}
lda_summary <- function(f, d, ...) {
  m <- lda(f, d, ...); rise <- c((m$means[nrow(m$means), ] - m$means[1, ]) %*% m$scaling)
  list(priors = unname(m$prior), means = unname(m$means), scaling = unname(t(t(m$scaling) * sign(rise))), trace = I(proportions(m$svd^2)))
}
qda_summary <- function(f, d, ...) list(logDeterminants = qda(f, d, ...)$ldet)

training <- list(method = "training")
groups <- list(method = "groups", column = "fold")
split_on <- function(column, values) list(method = "split", column = column, test = I(values))
only <- function(held_out) ifelse(held_out, 1, NA)

d <- table_of("smarket.csv"); f <- Direction ~ Lag1 + Lag2; early <- d[d$Year < 2005, ]
add("Smarket, tested on 2005", "smarket.csv", f, list(logistic = by_glm(f), lda = by_lda(f), qda = by_qda(f), knn = by_knn(f, 3, FALSE)),
  split_on("Year", 2005), only(d$Year == 2005), positive = "Up", knn = list(k = 3, scale = FALSE), tests = TRUE,
  fits = list(logistic = glm_summary(f, early), lda = lda_summary(f, early), qda = qda_summary(f, early)))

d <- transform(table_of("spam.csv"), isjunk = factor(isjunk)); f <- isjunk ~ freq.excl + freq.dollar + freq.hash + average
cases[[2]] <- list(about = "the spam glm summary", file = "spam.csv", config = list(response = "isjunk", models = I("logistic"), validation = training),
  expected = list(models = list(list(fit = glm_summary(f, d)))))

d <- table_of("wdbc-lecture.csv"); f <- diagnosis ~ radius_mean + concave_points_mean; mle <- list(method = "mle")
add("breast cancer, by maximum likelihood", "wdbc-lecture.csv", f, list(lda = by_lda(f, method = "mle"), qda = by_qda(f, method = "mle")),
  split_on("set", "test"), only(d$set == "test"), positive = "M", lda = mle, qda = mle, tests = TRUE,
  fits = list(lda = lda_summary(f, d[d$set == "train", ], method = "mle"), qda = qda_summary(f, d[d$set == "train", ], method = "mle")))

d <- table_of("default.csv"); f <- default ~ balance + student
add("Default, LDA at a threshold of 0.2", "default.csv", f, list(lda = by_lda(f)), training, NULL, positive = "Yes", threshold = 0.2)
f <- default ~ student + balance + income
add("Default, on given folds", "default.csv", f, list(logistic = by_glm(f), lda = by_lda(f), qda = by_qda(f), knn = by_knn(f, 15)), groups, d$fold,
  positive = "Yes", knn = list(k = 15), tests = TRUE, fits = list(logistic = glm_summary(f, d), lda = lda_summary(f, d)))
f <- default ~ balance
add("Default, with priors and the first class positive", "default.csv", f, list(lda = by_lda(f, prior = c(0.5, 0.5)), qda = by_qda(f, prior = c(0.7, 0.3))),
  groups, d$fold, positive = "No", lda = list(priors = list(No = 0.5, Yes = 0.5)), qda = list(priors = list(No = 0.7, Yes = 0.3)))
f <- default ~ student
add("Default, on one weak category", "default.csv", f, list(lda = by_lda(f)), groups, d$fold, positive = "Yes")

d <- table_of("penguins.csv"); f <- species ~ bill_depth_mm + body_mass_g + flipper_length_mm
add("penguins, with each fold's own medians", "penguins.csv", f, list(lda = by_lda(f), qda = by_qda(f), knn = by_knn(f, 7)), groups, d$fold,
  knn = list(k = 7), tests = TRUE)
add("penguins, with McNemar's test on one split", "penguins.csv", f, list(lda = by_lda(f), knn = by_knn(f, 1)), split_on("fold", 1:3), only(d$fold <= 3),
  knn = list(k = 1), tests = TRUE)
f <- species ~ bill_length_mm + body_mass_g; whole <- !is.na(d$body_mass_g)
add("penguins, multinomial on complete rows", "penguins.csv", f, list(logistic = by_multinom(f)), groups, d$fold[whole], missing = "drop", d = d[whole, ])
cases[[length(cases)]]$expected$models[[1]]$heldOut <- head(cases[[length(cases)]]$expected$models[[1]]$heldOut, 3)
f <- species ~ island + bill_depth_mm + body_mass_g
add("penguins, penalised and regularised", "penguins.csv", f, list(logistic = by_ridge(f, 2), lda = by_shrinking(f, 0.5, TRUE), qda = by_shrinking(f, 0.5)),
  groups, d$fold, logistic = list(penalty = 2), lda = list(regularization = 0.5), qda = list(regularization = 0.5))

d <- table_of("iris.csv"); f <- reformulate(names(d)[1:4], "Species")
add("iris, leaving one out", "iris.csv", f, list(lda = by_lda(f), qda = by_qda(f), knn = by_knn(f, 5)), list(method = "loo"), 1:150,
  knn = list(k = 5), fits = list(lda = lda_summary(f, d)))

d <- table_of("caravan.csv"); f <- reformulate(names(d)[1:85], "Purchase")
add("Caravan, with 85 features", "caravan.csv", f, list(lda = by_lda(f), knn = by_knn(f, 5)), split_on("set", "test"), only(d$set == "test"),
  positive = "Yes", knn = list(k = 5), threshold = 0.25)

d <- table_of("wdbc.csv"); f <- reformulate(names(d)[-1], "diagnosis")
add("breast cancer, with a ridge penalty", "wdbc.csv", f, list(logistic = by_ridge(f, 5)), training, NULL, positive = "M", logistic = list(penalty = 5))

bayes_summary <- function(f, d) {
  model <- naiveBayes(f, d)
  tables <- lapply(model$tables, function(table) unname(unclass(table)))
  list(priors = unname(c(proportions(model$apriori))),
    numbers = unname(lapply(tables[model$isnumeric], function(table) list(means = table[, 1], standardDeviations = table[, 2]))),
    categories = unname(lapply(tables[!model$isnumeric], function(table) list(probabilities = t(table)))))
}
d <- table_of("default.csv"); f <- default ~ student + balance + income
add("Default, by naive Bayes", "default.csv", f, list(bayes = by_bayes(f)), groups, d$fold, positive = "Yes",
  fits = list(bayes = bayes_summary(f, d)))
d <- table_of("penguins.csv"); f <- species ~ island + bill_depth_mm + body_mass_g
add("penguins, by naive Bayes, where a species lacks an island", "penguins.csv", f, list(bayes = by_bayes(f, laplace = 1)), groups, d$fold)
for (laplace in c(0, 2.5)) add(paste("penguins, by naive Bayes with a laplace of", laplace), "penguins.csv", f,
  list(bayes = by_bayes(f, laplace = laplace)), groups, d$fold, bayes = list(laplace = laplace))

packages <- c("base", "MASS", "nnet", "class", "e1071", "yardstick", "pROC")
versions <- lapply(setNames(nm = packages), function(name) format(packageVersion(name)))
lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(10), na = "null")
writeLines(c(sprintf('{"versions":%s,"cases":[', toJSON(versions, auto_unbox = TRUE)), paste(lines, collapse = ",\n"), "]}"), "test/reference/values.json")

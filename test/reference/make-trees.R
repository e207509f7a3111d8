# Writes trees.json: small made-up tables that are full of ties and missing cells, and rpart's tree of each.
# From the project's root:  Rscript test/reference/make-trees.R
library(rpart); library(jsonlite)

made <- function(rows, classes, levels, missing) {
  group <- sample(levels, rows, TRUE)
  mix <- matrix(rexp(levels * classes)^2, levels)
  size <- round(rnorm(rows), 1)
  grade <- sample(5, rows, TRUE) + 0.5
  lean <- function(i) c(grade[i] / 2, 2 * (size[i] > 0), rep(0, classes - 2))
  y <- sapply(seq_len(rows), function(i) sample(classes, 1, prob = mix[group[i], ] + lean(i)))
  # `mirror` ties with `size` at every cut, and `near` and `band` make good surrogates.
  d <- data.frame(group = sprintf("g%02d", group), size, mirror = -size, grade, near = round(size + rnorm(rows, 0, 0.7)) + 0.5,
    band = letters[cut(grade + rnorm(rows), 3, FALSE)])
  d[] <- lapply(d, function(cells) replace(cells, runif(rows) < missing, NA))
  cbind(d, y = LETTERS[y], set = ifelse(seq_len(rows) %% 5 == 0, "test", "train"))
}

case <- function(about, d, ...) {
  options <- list(...)
  control <- setNames(options, c(cp = "cp", minSplit = "minsplit", minLeaf = "minbucket", maxDepth = "maxdepth")[names(options)])
  e <- data.frame(lapply(d, function(cells) if (is.character(cells)) factor(cells) else cells))
  model <- do.call(rpart, c(list(y ~ ., e[e$set == "train", names(e) != "set"], xval = 0), control))
  list(about = about, table = as.list(d), options = options, nodes = as.integer(rownames(model$frame)), sizes = model$frame$n,
    probabilities = unname(predict(model, e[e$set == "test", ])))
}

set.seed(1)
cases <- list(
  case("two classes", made(300, 2, 6, 0), cp = 0.01),
  case("two classes, a fifth of the cells missing", made(400, 2, 6, 0.2), cp = 0.005),
  case("most cells missing, and in some rows all", made(400, 2, 4, 0.6), cp = 0, minSplit = 8),
  case("sixty levels", made(400, 2, 60, 0.1), cp = 0.01),
  case("three classes", made(300, 3, 8, 0.15), cp = 0, minLeaf = 4),
  case("six classes and twelve levels", made(400, 6, 12, 0.1), cp = 0.005),
  case("too many levels to try every subset", made(400, 4, 17, 0), cp = 0.01, maxDepth = 3)
)
lines <- sapply(cases, toJSON, auto_unbox = TRUE, digits = I(10), na = "null")
writeLines(c(sprintf('{"rpart":"%s","cases":[', packageVersion("rpart")), paste(lines, collapse = ",\n"), "]}"), "test/reference/trees.json")

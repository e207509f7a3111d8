// Every model's SQL.
import type { SqlModelColumns, SqlScores } from '../export/source/sql';
import { bayesSql } from './bayes/sql';
import { boostSql } from './boost/sql';
import { forestSql } from './forest/sql';
import type { ModelShape } from './json-form';
import { linearSql } from './linear-sql';
import { qdaSql } from './qda/sql';
import type { ModelName } from './registry';
import { treeSql } from './tree/sql';

interface ModelSql {
  /** Scores for the shape's classes, as the fitter's `score` gives them from the same parameters. */
  write(parameters: unknown, shape: ModelShape & { positive: number | null }, columns: SqlModelColumns): SqlScores;
}

/** A model that holds its training rows has none. */
const SQL: Record<ModelName, ModelSql['write'] | undefined> = {
  logistic: linearSql,
  lda: linearSql,
  qda: qdaSql,
  knn: undefined,
  bayes: bayesSql,
  tree: treeSql,
  forest: forestSql,
  boost: boostSql,
};

export const modelSql = (name: ModelName) => SQL[name]!;

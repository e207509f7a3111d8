import { bayes } from './bayes/bayes';
import { boost } from './boost/boost';
import { forest } from './forest/forest';
import { knn } from './knn/knn';
import { lda } from './lda/lda';
import { logistic } from './logistic/logistic';
import type { Fit, Fitter } from './model';
import { qda } from './qda/qda';
import type { ModelName, ModelOptions } from './registry';
import { decisionTree } from './tree/tree';

const FITTERS = { logistic, lda, qda, knn, bayes, tree: decisionTree, forest, boost };

type Fitters = typeof FITTERS;

/** What each model tunes. */
export type ModelTunings = { [Name in ModelName]: ReturnType<Fitters[Name]['fit']>['tuned'] };

type FitterOf<Name extends ModelName> = Fitter<ModelOptions[Name], Fit, unknown>;

export function fitterOf<Name extends ModelName>({ name }: { name: Name }): FitterOf<Name> {
  const fitters: { [Each in ModelName]: FitterOf<Each> } = FITTERS;
  return fitters[name];
}

import type { ModelName, ModelOptions } from '../plan/plan';
import { lda } from './gaussian/lda';
import { qda } from './gaussian/qda';
import { knn } from './knn/knn';
import { logistic } from './logistic/logistic';
import type { Fit, Model } from './model';

const MODELS: { [Name in ModelName]: Model<ModelOptions[Name], Fit> } = { logistic, lda, qda, knn };

/** A model and its options, as plain data. */
export interface ModelSpec<Name extends ModelName = ModelName> {
  name: Name;
  options: ModelOptions[Name];
}

export function modelOf<Name extends ModelName>({ name }: ModelSpec<Name>): Model<ModelOptions[Name], Fit> {
  return MODELS[name];
}

import { lda } from './gaussian/lda';
import { qda } from './gaussian/qda';
import { knn } from './knn/knn';
import { logistic } from './logistic/logistic';
import type { Fit, Model } from './model';
import type { ModelName, ModelOptions, ModelSpec } from './registry';

const MODELS: { [Name in ModelName]: Model<ModelOptions[Name], Fit> } = { logistic, lda, qda, knn };

export function modelOf<Name extends ModelName>({ name }: ModelSpec<Name>): Model<ModelOptions[Name], Fit> {
  return MODELS[name];
}

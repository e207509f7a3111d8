// Every model's R and Python.
import type { FitFacts, PythonSource, RSource, TableFacts } from '../export/source/model-source';
import { bayesPython } from './bayes/python';
import { bayesR } from './bayes/r';
import { boostPython } from './boost/python';
import { boostR } from './boost/r';
import type { ModelTunings } from './fitters';
import { forestPython } from './forest/python';
import { forestR } from './forest/r';
import { knnPython } from './knn/python';
import { knnR } from './knn/r';
import { ldaPython } from './lda/python';
import { ldaR } from './lda/r';
import { logisticPython } from './logistic/python';
import { logisticR } from './logistic/r';
import type { Tuning } from './model';
import { qdaPython } from './qda/python';
import { qdaR } from './qda/r';
import type { ModelName, ModelOptions } from './registry';
import { treePython } from './tree/python';
import { treeR } from './tree/r';

interface ModelScripts<Fit> {
  r(table: TableFacts, fit: Fit): RSource;
  python(table: TableFacts, fit: Fit): PythonSource;
}

const SCRIPTS: { [Name in ModelName]: ModelScripts<FitFacts<ModelOptions[Name], ModelTunings[Name]>> } = {
  logistic: { r: logisticR, python: logisticPython },
  lda: { r: ldaR, python: ldaPython },
  qda: { r: qdaR, python: qdaPython },
  knn: { r: knnR, python: knnPython },
  bayes: { r: bayesR, python: bayesPython },
  tree: { r: treeR, python: treePython },
  forest: { r: forestR, python: forestPython },
  boost: { r: boostR, python: boostPython },
};

export function scriptsOf(name: ModelName): ModelScripts<FitFacts<ModelOptions[ModelName], Tuning>> {
  return SCRIPTS[name];
}

import type { Crew } from '../evaluate/crew';
import { costOf, crossValidate, scoreShown, thresholdsFor, type Validated } from '../evaluate/cross-validate';
import { classCounts, foldsOf, rankingFolds, type Folds } from '../evaluate/folds';
import { scoredRows, scoreResults, type ScoreResults } from '../evaluate/score-metrics';
import { studyOf, type Study } from '../evaluate/study';
import type { Scored } from '../evaluate/sweep';
import { shownRows } from '../evaluate/tasks';
import type { Tuned } from '../evaluate/threshold-rule';
import type { Description } from '../models/model';
import type { Recipe } from '../models/registry';
import type { ModelName, Plan, ThresholdRule } from '../plan/plan';
import type { LaterRows } from '../report/report';
import { stretch, type Pulse } from '../watch';
import { laterTest, testLaterRows, type LaterTest } from './later-rows';

/** All that is known of one model before a threshold is chosen. */
export interface Outcome extends Validated {
  description: Description;
  results: ScoreResults;
  /** The shown model on its own training rows. */
  trained: Scored;
  laterRows?: LaterRows;
  /** The last rule applied, as JSON, with each fold's threshold and then the shown model's. */
  tuned?: { rule: string; thresholds: Tuned[] };
}

/** Sorting this many takes about 50 ms. */
const MANY_SCORES = 300_000;

/** The rows, features and folds that all models share, and each model's last outcome on them. */
export class Trial {
  readonly study: Study;
  readonly folds: Folds;
  /** The folds behind AUC and the curves. */
  readonly rankedFolds: Folds;
  readonly scored: Int32Array;
  readonly trained: Int32Array;
  private readonly later?: LaterTest;
  private readonly outcomes = new Map<ModelName, Outcome>();

  constructor(
    plan: Plan,
    readonly crew: Crew,
  ) {
    const study = (this.study = studyOf(plan));
    const folds = (this.folds = foldsOf(plan));
    this.scored = scoredRows(study, folds);
    this.trained = shownRows(this);
    this.rankedFolds = rankingFolds(study, folds);
    this.later = laterTest(plan);
  }

  /** Whether a plan has this trial's rows, features and folds. */
  serves(plan: Plan): boolean {
    const other = studyOf(plan);
    return (Object.keys(other) as (keyof Study)[]).every((key) => other[key] === this.study[key]);
  }

  known(recipe: Recipe): Outcome | undefined {
    const outcome = this.outcomes.get(recipe.name);
    return JSON.stringify(outcome?.setup.recipe) === JSON.stringify(recipe) ? outcome : undefined;
  }

  async fit(recipe: Recipe, pulse: Pulse): Promise<Outcome> {
    const { later, crew } = this;
    const share = later ? 1 - 1 / (2 + this.folds.count / crew.threads) : 1;
    const outcome = await this.validate(recipe, stretch(pulse, 0, share));
    const { auc } = outcome.results;
    if (later && auc) {
      const random = { auc, counts: classCounts(this.study, this.scored) };
      outcome.laterRows = await testLaterRows(later, recipe, random, crew, stretch(pulse, share, 1));
    }
    this.outcomes.set(recipe.name, outcome);
    return outcome;
  }

  private async validate(recipe: Recipe, pulse: Pulse): Promise<Outcome> {
    const { study, folds, rankedFolds, crew } = this;
    const { fit, score, load } = costOf(study, recipe);
    const manyScores = study.rows.length * study.classes.length > MANY_SCORES;
    const effort = ({ count }: Folds) => fit * (crew.threads + (count > 1 ? count : 0)) + score;
    const total = effort(folds) + (rankedFolds === folds ? 0 : effort(rankedFolds)) + (folds.inSample ? 0 : score);
    const [first, last] = [effort(folds) / total, folds.inSample ? 1 : 1 - score / total];

    const main = await crossValidate(study, folds, recipe, crew, stretch(pulse, 0, first));
    const ranked =
      rankedFolds === folds ? main : await crossValidate(study, rankedFolds, recipe, crew, stretch(pulse, first, last));
    const sample = { features: study.features, rows: this.trained };
    const heldOut = { scores: main.heldOut, folds };
    const separate = ranked === main ? undefined : { scores: ranked.heldOut, folds: rankedFolds };
    const alone = { count: 1, ...load };
    const beat = () => pulse(0);
    const [own, [description], [auc], [pooled]] = await Promise.all([
      folds.inSample ? main.heldOut : scoreShown(main.setup, sample, study.y.length, crew, stretch(pulse, last, 1)),
      crew.run({ task: 'describe', input: { ...main.setup, moments: undefined }, ...alone }, beat),
      crew.run({ task: 'auc', input: { study, ranked: separate ?? heldOut }, ...alone, heavy: manyScores }, beat),
      crew.run({ task: 'pooled', input: { study, heldOut, ranked: separate }, ...alone, heavy: manyScores }, beat),
    ]);
    const trained = { probabilities: own.probabilities, rows: this.trained };
    return { ...main, description, results: scoreResults(pooled, auc), trained };
  }

  /** Each fold's threshold and, last, the shown model's. With one split they are the same one. */
  async tune(outcome: Outcome, rule: ThresholdRule, pulse: Pulse): Promise<Tuned[]> {
    if (outcome.tuned?.rule === JSON.stringify(rule)) return outcome.tuned.thresholds;
    const fits = outcome.fits.map(({ setting }, fold) => ({ fold, setting }));
    const shown = this.folds.count > 1 ? [{ fold: null, setting: outcome.setup.shown.setting }] : [];
    const thresholds = await thresholdsFor(outcome.setup, rule, [...fits, ...shown], this.crew, pulse);
    outcome.tuned = { rule: JSON.stringify(rule), thresholds };
    return thresholds;
  }
}

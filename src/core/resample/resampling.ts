import type { Sweep } from '../metrics/metrics';
import { scoredRows, scoreResults, type ScoreResults } from '../metrics/score-metrics';
import type { Scored } from '../metrics/sweep';
import type { ThresholdRule } from '../metrics/threshold-rule';
import type { Description } from '../models/model';
import type { ModelSpec } from '../models/registry';
import type { Plan } from '../plan/plan';
import { classCounts, type Folds } from '../prepare/row-sets';
import { Fault } from '../problem';
import { Cache } from '../remembered';
import { Cancelled, subProgress, type Checkpoint } from '../task-context';
import { ASSESSMENT, type Assessment } from './assessment';
import { costOf } from './cost';
import { crossValidate, scoreFinal, thresholdsFor, type Validated } from './cross-validate';
import { datasetOf, type Dataset } from './dataset';
import { foldsOf, rankingFolds } from './folds';
import { laterTest, testLaterRows, type LaterRows, type LaterTest } from './later-rows';
import { finalRows, withoutMoments } from './setup';
import { ThreadFault, type TaskPool } from './task-pool';
import type { TunedThreshold } from './threshold-rule';

/** All that is known of one model before a threshold is chosen. */
export interface ResampledFit extends Omit<Validated, 'trained'> {
  description: Description;
  results: ScoreResults;
  /** The final fit on its own training rows. */
  trained: Scored;
  sweep?: Sweep;
  laterRows?: LaterRows;
  /** For what is later worked out from this fit, such as importance. */
  cache: Cache;
  /** The last rule applied, with each fold's threshold and then the final fit's. */
  lastRule?: { rule: ThresholdRule; thresholds: TunedThreshold[] };
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

export const hasTuned = ({ lastRule }: ResampledFit, rule: ThresholdRule) => isSame(lastRule?.rule, rule);

/** A fit that has begun. It reports to whoever asked for it last, and only that caller's cancel stops it. */
interface FitUnderWay {
  spec: ModelSpec;
  checkpoint: Checkpoint;
  result: Promise<ResampledFit>;
}

/** Sorting this many takes about 50 ms. */
const MANY_SCORES = 300_000;

/** The rows, features and folds that all models share, and each model's last fit on them. */
export class Resampling {
  readonly dataset: Dataset;
  readonly folds: Folds;
  /** The folds behind AUC and the curves. */
  readonly rankedFolds: Folds;
  readonly scored: Int32Array;
  /** The scored rows of each class. */
  readonly scoredCounts: number[];
  readonly trained: Int32Array;
  /** For what all models share, such as the folds' moments. */
  readonly cache = new Cache();
  readonly later?: LaterTest;
  /** The columns of which the dataset's are copies. */
  private readonly planFeatures: Plan['features'];
  private readonly fitted = new Map<string, ResampledFit>();
  private readonly faults = new Map<string, Fault>();
  private underWay?: FitUnderWay;

  constructor(
    plan: Plan,
    readonly pool: TaskPool,
  ) {
    const dataset = (this.dataset = datasetOf(plan));
    const folds = (this.folds = foldsOf(plan));
    this.planFeatures = plan.features;
    this.scored = scoredRows(dataset, folds);
    this.scoredCounts = classCounts(dataset, this.scored);
    this.trained = finalRows(this);
    this.rankedFolds = rankingFolds(dataset, folds);
    this.later = laterTest(plan);
  }

  /** Whether a plan has these rows, features and folds. */
  serves(plan: Plan): boolean {
    const own = { ...this.dataset, features: this.planFeatures };
    return (Object.keys(own) as (keyof Dataset)[]).every((key) => own[key] === plan[key]);
  }

  known(spec: ModelSpec): ResampledFit | undefined {
    return this.fitted.get(JSON.stringify(spec));
  }

  /** Forgets the fits whose options no model has any longer. */
  keepOnly(specs: ModelSpec[]): void {
    const kept = new Set(specs.map((spec) => JSON.stringify(spec)));
    for (const key of this.fitted.keys()) if (!kept.has(key)) this.fitted.delete(key);
  }

  hasFailed(spec: ModelSpec): boolean {
    return this.faults.has(JSON.stringify(spec));
  }

  /** Takes over the fit that is under way, if it is one of `specs`, so that it outlives the call that began it. */
  takeOver(specs: ModelSpec[], checkpoint: Checkpoint): FitUnderWay | undefined {
    const { underWay } = this;
    if (!specs.some((spec) => isSame(spec, underWay?.spec))) return undefined;
    return Object.assign(underWay!, { checkpoint });
  }

  async fit(spec: ModelSpec, checkpoint: Checkpoint): Promise<ResampledFit> {
    if (this.hasFailed(spec)) throw this.faults.get(JSON.stringify(spec))!;
    try {
      const joined = await this.takeOver([spec], checkpoint)?.result;
      if (joined) return joined;
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
      // Unless this caller has cancelled, the fit was already stopping when it was taken over.
      checkpoint(0);
    }
    const listener = { spec, checkpoint };
    const result = this.fitAnew(spec, (done) => listener.checkpoint(done))
      .catch((error) => {
        if (error instanceof Fault && !(error instanceof ThreadFault)) this.faults.set(JSON.stringify(spec), error);
        throw error;
      })
      .finally(() => {
        if (this.underWay === listener) this.underWay = undefined;
      });
    this.underWay = Object.assign(listener, { result });
    return result;
  }

  private async fitAnew(spec: ModelSpec, checkpoint: Checkpoint): Promise<ResampledFit> {
    const { later, pool } = this;
    const share = later ? 1 - 1 / (2 + this.folds.count / pool.threads) : 1;
    const resampled = await this.validate(spec, subProgress(checkpoint, 0, share));
    const { auc } = resampled.results;
    if (later && auc) {
      const random = { auc, counts: this.scoredCounts };
      resampled.laterRows = await testLaterRows(later, spec, random, pool, subProgress(checkpoint, share, 1));
    }
    this.fitted.set(JSON.stringify(spec), resampled);
    return resampled;
  }

  private async validate(spec: ModelSpec, checkpoint: Checkpoint): Promise<ResampledFit> {
    const { dataset, folds, rankedFolds, pool } = this;
    const { fit, score, load } = costOf(dataset, spec);
    const manyScores = dataset.rows.length * dataset.classes.length > MANY_SCORES;
    const effort = ({ count }: Folds) => fit * (pool.threads + (count > 1 ? count : 0)) + score;
    const total = effort(folds) + (rankedFolds === folds ? 0 : effort(rankedFolds)) + (folds.inSample ? 0 : score);
    const [first, last] = [effort(folds) / total, folds.inSample ? 1 : 1 - score / total];

    const main = await crossValidate(dataset, folds, spec, pool, subProgress(checkpoint, 0, first), this.cache);
    const ranked =
      rankedFolds === folds
        ? main
        : await crossValidate(dataset, rankedFolds, spec, pool, subProgress(checkpoint, first, last), this.cache);
    const sample = { features: dataset.features, rows: this.trained };
    const heldOut = { scores: main.heldOut, folds };
    const separate = ranked === main ? undefined : { scores: ranked.heldOut, folds: rankedFolds };
    const scoring = () => scoreFinal(main.setup, sample, dataset.y.length, pool, subProgress(checkpoint, last, 1));
    const probabilities = main.trained ?? (folds.inSample ? main.heldOut : await scoring()).probabilities;
    const trained = { probabilities, rows: this.trained };
    const input = { ...withoutMoments(main.setup), heldOut, ranked: separate, trained };
    // Two threads at most, since where they share no memory each is sent a copy of the input.
    const sharing = { heavy: load.heavy || manyScores, atOnce: Math.min(load.atOnce, 2) };
    const parts = await pool.run({ task: 'assess', input, count: ASSESSMENT.length, ...sharing }, () => checkpoint(1));
    const [pooled, description, auc, sweep] = parts as readonly unknown[] as Assessment;
    return { ...main, description, results: scoreResults(pooled, auc), sweep, trained, cache: new Cache() };
  }

  /** Each fold's threshold and, last, the final fit's. With one split they are the same one. */
  async tune(resampled: ResampledFit, rule: ThresholdRule, checkpoint: Checkpoint): Promise<TunedThreshold[]> {
    if (hasTuned(resampled, rule)) return resampled.lastRule!.thresholds;
    const fits = resampled.fits.map(({ tuned }, fold) => ({ fold, tuned }));
    const last = this.folds.count > 1 ? [{ fold: null, tuned: resampled.setup.finalFit.tuned }] : [];
    const thresholds = await thresholdsFor(resampled.setup, rule, [...fits, ...last], this.pool, checkpoint);
    resampled.lastRule = { rule, thresholds };
    return thresholds;
  }
}

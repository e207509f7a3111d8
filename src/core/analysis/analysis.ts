import type { Folds } from '../evaluate/folds';
import { MODEL_NAMES, MODEL_TITLES, type ModelName, type Plan } from '../plan/plan';
import { Fault } from '../problem';
import type { ModelReport, Report } from '../report/report';
import { paced, type Watch } from '../watch';
import { dominantNotes } from './dominant';
import { modelReport } from './model-report';
import { reportOf } from './report';
import { runOf, type Run } from './run';
import type { Trial } from './trial';

/** A report, with the rows and the live models behind it. */
export interface Analysis {
  plan: Plan;
  trial: Trial;
  folds: Folds;
  report: Report;
  /** Throws the fault of a model that failed. */
  run(model: ModelName): Run;
}

/** One model's part in an analysis. */
export interface Entry {
  report: ModelReport;
  run?: Run;
}

async function entryOf(plan: Plan, trial: Trial, name: ModelName, watch: Watch): Promise<Entry> {
  const recipe = { name, options: plan.options[name] };
  try {
    const outcome = trial.known(recipe) ?? (await trial.fit(recipe, paced(watch, `Fitting ${MODEL_TITLES[name]}`)));
    const { threshold } = plan;
    const tuning = paced(watch, `Choosing ${MODEL_TITLES[name]}'s threshold`);
    const run = runOf(
      trial,
      outcome,
      typeof threshold === 'number' ? threshold : await trial.tune(outcome, threshold, tuning),
    );
    return { run, report: modelReport(plan, run) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    return { report: { name, status: 'failed', error: error.message, fixes: error.problem.fixes } };
  }
}

/**
 * Yields the analysis so far each time a model is done. KNN, which can take long, comes last. One model's fault
 * leaves the others' results.
 */
export async function* analyses(plan: Plan, trial: Trial, models: ModelName[], watch: Watch): AsyncGenerator<Analysis> {
  const done = new Map<ModelName, Entry>();
  for (const name of MODEL_NAMES.filter((model) => models.includes(model))) {
    done.set(name, await entryOf(plan, trial, name, watch));
    const entries = models.flatMap((model) => done.get(model) ?? []);
    const pending = models.filter((model) => !done.has(model));
    const report = reportOf(plan, trial, entries);
    // The first model alone is asked, so that the note costs little and stays as it is when the others arrive.
    const first = [...done.values()].find(({ run }) => run)?.run;
    const checking = paced(watch, 'Checking the columns');
    if (first) report.notes.push(...(await dominantNotes(plan, plan.excluded, trial, first, checking)));
    yield {
      plan,
      trial,
      folds: trial.folds,
      report: { ...report, ...(pending.length > 0 && { pending }) },
      run(model) {
        const entry = entries.find(({ report }) => report.name === model);
        if (entry?.run) return entry.run;
        throw new Fault(
          entry?.report.status === 'failed' ? entry.report.error : `${MODEL_TITLES[model]} is not fitted yet.`,
        );
      },
    };
  }
}

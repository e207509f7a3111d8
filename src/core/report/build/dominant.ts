import { argMax, spaced } from '../../math/vector';
import { aucDifference } from '../../metrics/auc';
import { spreadMargin } from '../../metrics/auc-interval';
import { titleOf, type ModelId } from '../../models/identity';
import type { Plan } from '../../plan/plan';
import type { Note } from '../../problem';
import { ALONE_ROWS, aucAlone } from '../../resample/auc-alone';
import { sampledDataset } from '../../resample/balanced-sample';
import { allBut, onOneSplit, refitAucs, refitOf } from '../../resample/refits';
import { byRelevance } from '../../prepare/relevance';
import type { Resampling } from '../../resample/resampling';
import type { ThresholdedFit } from '../../resample/thresholded-fit';
import type { Checkpoint } from '../../task-context';
import { fixed } from '../../text/format';
import { shortened } from '../../text/wording';

// A model's skill is its AUC above 0.5.

/** Among fewer features, it is no surprise that one does most of the work. */
const FEWEST_FEATURES = 5;
/** A model with less skill than this is hardly too good to be true. */
const LEAST_SKILL = 0.25;
/** A column carries most of the skill when it has this share of it alone, and the model loses this share without it. */
const SHARE = { alone: 2 / 3, lost: 1 / 4 };
const CANDIDATES = 3;
/** Nobody needs to be asked whether these are known beforehand. */
const FIXED_AT_BIRTH = /^(age|sex|gender|race|ethnicity)$/i;

interface Dominant {
  name: string;
  alone: number;
  intact: number;
  without: number;
}

/** The best of the likeliest columns alone, and the rows that it was judged on. */
function strongestColumn(resampling: Resampling) {
  const dataset = sampledDataset(resampling, ALONE_ROWS);
  const candidates = byRelevance(dataset, spaced(dataset.rows, 3000)).slice(0, CANDIDATES);
  const aucs = candidates.map((j) => dataset.features[j]).map(aucAlone(dataset, resampling.rankedFolds));
  return { dataset, column: candidates[argMax(aucs)], alone: Math.max(...aucs) };
}

/** Judging a column alone is cheap, so the model is refitted only if the strongest passes. */
async function dominantColumn(
  resampling: Resampling,
  thresholded: ThresholdedFit,
  checkpoint: Checkpoint,
): Promise<Dominant | undefined> {
  const { auc } = thresholded.resampled.results;
  if (!auc || auc.value - 0.5 < LEAST_SKILL) return undefined;
  const skill = auc.value - 0.5;
  const { dataset, column, alone } = resampling.cache.of(strongestColumn, () => strongestColumn(resampling));
  const { name } = dataset.features[column];
  if (alone - 0.5 < SHARE.alone * skill || FIXED_AT_BIRTH.test(name)) return undefined;

  const whole = refitOf(resampling, thresholded);
  const others = allBut(dataset, column);
  const onSample = { ...whole, dataset, moments: undefined };
  // A sample has rows enough for one split. The intact model is refitted on it too, so that like is compared with like.
  const [without, intact = auc] =
    dataset === resampling.dataset
      ? await refitAucs(resampling, whole, [others], checkpoint)
      : await refitAucs(resampling, onOneSplit(onSample) ?? onSample, [others, allBut(dataset)], checkpoint);
  if (!without) return undefined;
  const fall = aucDifference(intact, without);
  if (fall.value < SHARE.lost * skill || fall.value <= spreadMargin(fall)) return undefined;
  return { name, alone, intact: auc.value, without: Math.max(0.5, auc.value - fall.value) };
}

/** Asks about a column that carries most of a model's skill, as one that is filled in after the outcome would. */
export async function dominantNotes(
  plan: Plan,
  resampling: Resampling,
  model: ModelId,
  thresholded: ThresholdedFit,
  checkpoint: Checkpoint,
): Promise<Note[]> {
  const moot = resampling.folds.inSample || plan.notes.some(({ code }) => code === 'leak');
  if (moot || plan.features.length < FEWEST_FEATURES) return [];
  const column = await thresholded.resampled.cache.ofAsync(dominantColumn, () =>
    dominantColumn(resampling, thresholded, checkpoint),
  );
  if (!column) return [];
  const name = shortened(column.name);
  const title = titleOf(model);
  const message =
    `Is ${name} known before the outcome? If not, leave it out. Alone it has an AUC of ${fixed(column.alone, 2)}, ` +
    `and without it ${title} falls from ${fixed(column.intact, 2)} to about ${fixed(column.without, 2)}.`;
  const fix = { title: `Leave out ${name}`, edits: [{ path: ['exclude'], value: [...plan.excluded, column.name] }] };
  return [{ code: 'dominant', columns: [column.name], severity: 'info', message, fixes: [fix] }];
}

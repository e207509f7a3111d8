// A saved model and a query hold each category's labels, so one with a label for most rows would give those rows away.
import type { Plan } from '../plan/plan';
import { holdsIds, inputOf, type ModelInputs } from '../predict/inputs';
import { variableColumns } from '../prepare/expansion';
import { Fault } from '../problem';
import { shortened } from '../text/wording';

export type LabelHolder = 'a saved model' | 'a query';

export function refuseIdentifiers({ features }: ModelInputs, plan: Plan, rows: Int32Array, holder: LabelHolder): void {
  const variables = plan.design ? variableColumns(plan.design, plan.features).map((one) => inputOf(one, rows)) : [];
  const id = [...features, ...variables].find((one) => one.type === 'categorical' && holdsIds(one));
  if (!id) return;
  throw new Fault(
    `Most rows have their own ${shortened(id.name)}, so ${holder} would list them. Leave the column out, and try again.`,
  );
}

import { titleOf } from '../../models/identity';
import { setTo, type Note } from '../../problem';
import { fixed } from '../../text/format';
import { counted, listed } from '../../text/wording';
import type { ModelReport } from '../report';

export function orderNotes(models: ModelReport[]): Note[] {
  const worse = models.flatMap((model) =>
    model.status === 'ok' && model.laterRows?.worse ? { ...model, later: model.laterRows } : [],
  );
  if (worse.length === 0) return [];
  const { rows, column } = worse[0].later;
  const falls = worse.map(
    ({ name, metrics, later }) =>
      `from ${fixed(metrics.roc_auc, 2)} to ${fixed(later.roc_auc, 2)} for ${titleOf(name)}`,
  );
  const tested = column ? `the latest ${counted(rows, 'row')} by ${column}` : `the file's last ${counted(rows, 'row')}`;
  const meaning = column
    ? 'Rows held out at random flatter a model that will predict the future.'
    : 'If the file is in time order, rows held out at random flatter a model that will predict the future.';
  return [
    {
      code: 'order',
      severity: 'warning',
      message: `Trained on the earlier rows and tested on ${tested}, AUC falls ${listed(falls, 3)}. ${meaning}`,
      fixes: [
        setTo('Test on the latest rows', ['validation'], { method: 'time', ...(column && { column }) }),
        setTo('The order does not matter', ['validation', 'checkOrder'], false),
      ],
    },
  ];
}

// One column as times that order the rows.
import type { Config } from '../config/schema';
import { sharedFloats } from '../math/shared-arrays';
import { configFault, setTo, type ConfigPath } from '../problem';
import { ORDER_TITLES, textTimes, type DateRules } from '../table/date-column';
import type { DateOrder } from '../table/dates';
import type { Profile } from '../table/profile';
import { quote } from '../text/wording';

/** The order of day and month that the config gives, under either of its two keys. */
export const dateOrderOf = ({ dateOrder, validation }: Config) =>
  dateOrder ?? ('dateOrder' in validation ? validation.dateOrder : undefined);

/** Asks for the order of day and month, to be set at `key`. `path` names the column. */
export const askingOrder =
  (key: ConfigPath, path: ConfigPath): DateRules['refuse'] =>
  (problem, orders) => {
    const fixes = orders.map((order) => setTo(`Read the dates ${ORDER_TITLES[order]}`, key, order));
    return configFault(`${problem} Set ${key.join('.')} to ${orders.map(quote).join(' or ')}.`, path, fixes);
  };

/** Each table row's number or date, or −∞ where it has none. Throws a `Fault` where day and month could be swapped. */
export function rowTimes(profile: Profile, length: number, given?: DateOrder): Float64Array {
  const { numbers, filled, cells } = profile.census;
  const times = sharedFloats(length);
  if (2 * numbers > filled) times.set(profile.numeric().values);
  else {
    const refuse = askingOrder(['validation', 'dateOrder'], ['validation', 'column']);
    const ofText = textTimes(profile.census, { given, onlyOrders: true, refuse }).times;
    for (let row = 0; row < length; row++) times[row] = cells.codes?.[row] ? ofText[cells.codes[row] - 1] : NaN;
  }
  for (let row = 0; row < length; row++) if (Number.isNaN(times[row])) times[row] = -Infinity;
  return times;
}

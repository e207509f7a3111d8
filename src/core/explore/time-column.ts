// A column of written dates or times that no model uses as a category is looked at along time.
import type { Config } from '../config/schema';
import { timePartsOffers } from '../plan/offers';
import { Fault, unlessFault } from '../problem';
import type { NumericColumn } from '../table/column';
import { dateColumn, type DateColumn } from '../table/date-column';
import { DAY_SECONDS, type DateOrder } from '../table/dates';
import { profileOf, type Profile } from '../table/profile';
import type { Cells, Table } from '../table/table';
import { REASONS } from '../table/usable';
import type { ExploredColumn } from './exploration';

/** Its values are years, or hours of the day, which an ordinary axis can show. */
export interface TimeColumn extends NumericColumn {
  times: DateColumn;
}

const SECONDS = { year: 365.2425 * DAY_SECONDS, hour: 3600 };

/** What a column of dates or times is called, and the offer of those parts of it that the config lacks. */
export function timeFacts(
  { role, type }: Pick<ExploredColumn, 'role' | 'type'>,
  profile: Profile,
  config: Config,
  table: Table,
): Pick<ExploredColumn, 'time' | 'offers'> {
  const reason = role === 'feature' || role === 'response' ? undefined : profile.leftOut();
  if (reason !== REASONS.dates && reason !== REASONS.times) return {};
  const offers = timePartsOffers(config, [profile], table).filter(({ edits }) =>
    edits.some(({ path, value }) => config.derive?.[path[1]] !== value),
  );
  return { time: type === 'numeric' ? undefined : reason === REASONS.dates ? 'date' : 'time', offers };
}

function readTimes({ census }: Profile, rows: number, given?: DateOrder): TimeColumn | undefined {
  const times = unlessFault(() => dateColumn(census, rows, { given, refuse: (problem) => new Fault(problem) }));
  if (!times) return undefined;
  const values = times.values.map((time) => (times.hasDays ? 1970 + time / SECONDS.year : time / SECONDS.hour));
  return { type: 'numeric', name: times.name, values, missing: rows - census.filled + times.unread.count, times };
}

/** Undefined while the order of day and month is open. */
export function timeColumnOf(table: Table, cells: Cells, order?: DateOrder): TimeColumn | undefined {
  const profile = profileOf(table, cells);
  const byOrder = profile.cache.of(readTimes, () => new Map<DateOrder | undefined, TimeColumn | undefined>());
  if (!byOrder.has(order)) byOrder.set(order, readTimes(profile, table.rows, order));
  return byOrder.get(order);
}

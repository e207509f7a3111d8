import { DAY_SECONDS } from '../../table/dates';

/** In minutes, from a text that ends as "GMT+05:30" does. */
function offsetIn(text: string): number {
  const [, sign = '+', hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)(?::\d\d)?$/.exec(text) ?? [];
  return Number(`${sign}1`) * (60 * Number(hours) + Number(minutes)) + 0;
}

/** The offset from UTC, in minutes, at so many seconds from 1970. A zone that is not known is UTC. */
export function zoneOffsets(timeZone: string): (seconds: number) => number {
  if (/^(UTC|[+-]\d\d:\d\d)$/.test(timeZone)) {
    const fixed = offsetIn(timeZone);
    return () => fixed;
  }
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return () => 0;
  }
  const offsetAt = (seconds: number) => (Math.abs(seconds) < 1e12 ? offsetIn(format.format(1000 * seconds)) : 0);
  // Asking is slow, and the clocks change on few days.
  const days = new Map<number, number>();
  const onDay = (day: number) => days.get(day) ?? days.set(day, offsetAt(DAY_SECONDS * day)).get(day)!;
  return (seconds) => {
    const day = Math.floor(seconds / DAY_SECONDS);
    return onDay(day) === onDay(day + 1) ? onDay(day) : offsetAt(seconds);
  };
}

// A histogram's bins along time: whole hours, days, weeks, months or years. Times are seconds since 1970.
import { range } from '../math/vector';
import { DAY_SECONDS } from '../table/dates';
import { mostBins, nearCells, withTails } from './bin-edges';
import type { Distribution } from './exploration';

/** The first Monday of 1970, on which weeks start. */
const MONDAY = 4 * DAY_SECONDS;

/** Numbers the periods of one length. */
interface Step {
  periodOf(time: number): number;
  startOf(period: number): number;
  /** How much of 2024-03-01 09:30:00 names a start. */
  letters: number;
}

const ofSeconds = (letters: number) => (seconds: number) => ({
  periodOf: (time: number) => Math.floor((time - MONDAY) / seconds),
  startOf: (period: number) => MONDAY + period * seconds,
  letters,
});

const ofMonths = (letters: number) => (months: number) => ({
  periodOf(time: number) {
    const date = new Date(1000 * time);
    return Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / months);
  },
  startOf: (period: number) => new Date(0).setUTCFullYear(0, period * months) / 1000,
  letters,
});

/** By unit, and within each, finest first. */
const UNITS: Step[][] = [
  [1, 5, 15, 30].map(ofSeconds(19)),
  [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map((minutes) => 60 * minutes).map(ofSeconds(16)),
  [1, 2, 7, 14].map((days) => DAY_SECONDS * days).map(ofSeconds(10)),
  [1, 2, 3, 6].map(ofMonths(7)),
  [1, 2, 5, 10, 20, 50, 100, 200, 500, 2000].map((years) => 12 * years).map(ofMonths(4)),
];

function timeText(time: number, letters: number, hasDays: boolean): string {
  const text = new Date(1000 * time).toISOString().replace(/^\+0/, '').replace('T', ' ');
  if (hasDays) return text.slice(0, letters + text.indexOf('-') - 4);
  return (time < DAY_SECONDS ? text.slice(11, 13) : '24') + text.slice(13, Math.max(16, letters));
}

/** `sorted` is a sample of the cells, and `min` and `max` are of them all. */
export function timeScale(
  sorted: Float64Array,
  min: number,
  max: number,
  hasDays: boolean,
): NonNullable<Distribution['scale']> {
  const kept = nearCells(sorted);
  const [low, high] = [kept[0], kept.at(-1)!];
  // No bin is finer than the unit that the cells are written in.
  const unit = UNITS.findLastIndex(([{ periodOf, startOf }]) =>
    sorted.every((time) => startOf(periodOf(time)) === time),
  );
  const steps = UNITS.slice(hasDays ? unit : Math.min(unit, 1)).flat();
  const periods = ({ periodOf }: Step) => periodOf(high) - periodOf(low) + 1;
  const step = steps.find((one) => periods(one) <= mostBins(sorted.length)) ?? steps.at(-1)!;
  const inner = range(periods(step) + 1).map((i) => step.startOf(step.periodOf(low) + i));
  const tails: [boolean, boolean] = [min < inner[0], max >= inner.at(-1)!];
  const ends = [min, max].map((time) => timeText(time, steps[0].letters, hasDays));
  const starts = inner.map((time) => timeText(time, step.letters, hasDays));
  const labels = withTails(tails, starts, ends);
  return { edges: withTails(tails, inner, [min, max]), log: false, tails, time: { labels, ends } };
}

import { LONGEST_NUMBER, withoutUnit, writtenNumber } from './number';
import { commonest } from './text';

/** The "mm" of "39.1 mm", under either decimal mark. The M of $5M is no unit. */
export function unitOf(text: string): string | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const unit = /[\d０-９)]\s*([\p{L}°℃][\p{L}°/²³.]*)$/u.exec(text)?.[1];
  if (!unit) return undefined;
  const figure = withoutUnit(text, unit);
  const number = writtenNumber(figure, '.') ?? writtenNumber(figure, ',');
  return number && !number.sign ? unit : undefined;
}

/**
 * A few values such as "36 months" and "60 months" are labels, so a unit counts only when over ten values bear it, or
 * when it is `known` from the training table.
 */
export function sharedUnit(texts: string[], known: string[] = []): string | undefined {
  const sample = texts.slice(0, 200);
  const units = sample.flatMap((text) => unitOf(text) ?? []);
  const unit = commonest(units);
  if (unit && known.includes(unit)) return unit;
  const bearers = units.filter((other) => other === unit).length;
  return bearers > 10 && bearers >= 0.8 * sample.length ? unit : undefined;
}

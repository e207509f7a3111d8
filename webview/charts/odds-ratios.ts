import { range } from '../../src/core/math/vector';
import { Z_95 } from '../../src/core/metrics/intervals';
import type { OddsRatios } from '../../src/core/models/diagnostics';
import { className } from '../../src/core/report/glossary';
import type { Report } from '../../src/core/report/report';
import { oddsRatioText, significant } from '../../src/core/text/format';
import { counted, countText } from '../../src/core/text/wording';
import { padded } from './axes';
import type { Chart } from './chart';
import { classSeries } from './theme';
import { drawWhiskers } from './whiskers';

const MOST_TERMS = 20;
/** In log odds: the axis ends at odds ratios of about 10^±13. */
const WIDEST = 30;

/** Round odds ratios between two log odds, no more than `most`. */
function oddsTicks(low: number, high: number, most: number): number[] {
  const decades = range(29).map((i) => i - 14);
  const sets = [
    range(20).map((i) => (i + 1) / 10),
    [0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5],
    ...[[1, 2, 5], [1]].map((leads) => decades.flatMap((power) => leads.map((lead) => Number(`${lead}e${power}`)))),
    ...[2, 4, 8].map((every) => decades.filter((power) => power % every === 0).map((power) => Number(`1e${power}`))),
  ];
  const within = sets
    .filter((ticks) => Math.log(ticks[0]) <= low && Math.log(ticks.at(-1)!) >= high)
    .map((ticks) => ticks.filter((tick) => Math.log(tick) >= low && Math.log(tick) <= high));
  return within.find((ticks) => ticks.length <= most) ?? [1];
}

/** Odds ratios. With `perSpread`, a number's is for one standard deviation, which makes the terms comparable. */
export function oddsRatioChart({ data }: Report, fit: OddsRatios, perSpread: boolean): Chart | undefined {
  // The intercept comes first in each class's block.
  const slopes = fit.coefficients.filter((term, i, all) => i > 0 && all[i - 1].class === term.class);
  const effects = slopes
    .filter(({ unbounded }) => !unbounded)
    .map((term) => {
      const unit = perSpread ? (term.spread ?? 1) : 1;
      const strength = Math.abs(term.z ?? term.estimate * (term.spread ?? 1));
      return { term, strength, effect: term.estimate * unit, margin: term.stdError && term.stdError * unit * Z_95 };
    });
  if (!effects.length) return undefined;
  const shown = effects
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MOST_TERMS)
    .sort((a, b) => b.effect - a.effect);

  const bounded = (logOdds: number) => Math.max(-WIDEST, Math.min(WIDEST, logOdds));
  const references = new Map(fit.references.map(({ feature, level }) => [`${feature}=`, level]));
  const estimates = shown.map(({ term, effect, margin }) => {
    const interval = margin
      ? ([effect - margin, effect + margin].map((end) => Math.exp(bounded(end))) as [number, number])
      : undefined;
    const feature = [...references.keys()].findLast(
      (prefix) => term.spread === undefined && term.term.startsWith(prefix),
    );
    const name = feature === undefined ? term.term : `${term.term} vs ${references.get(feature)}`;
    const unit = term.spread === undefined ? '' : ` per ${perSpread ? significant(term.spread, 3) : 'unit'}`;
    const ends = margin
      ? ` (${[-margin, margin].map((by) => oddsRatioText(Math.exp(effect + by), 3)).join(' to ')})`
      : '';
    const label = term.class === undefined ? name : `${term.class}: ${name}`;
    return {
      label,
      value: Math.exp(bounded(effect)),
      interval,
      k: data.classes.indexOf(term.class ?? data.positive!),
      tip: `${label}\nOdds ratio${unit}: ${oddsRatioText(Math.exp(effect), 3)}${ends}`,
    };
  });

  // One vague term must not squeeze the rest: the axis reaches at most a little past the estimates.
  const reach = Math.max(1, ...shown.map(({ effect }) => Math.abs(effect))) * 2;
  const ends = shown.flatMap(({ effect, margin }) => [effect - (margin ?? 0), effect + (margin ?? 0)]);
  const [low, high] = padded([-0.1, 0.1, ...ends.map((end) => bounded(Math.max(-reach, Math.min(reach, end))))], 0.03);
  const unbounded = slopes.length - effects.length;
  const caption = [
    data.positive === null
      ? `Odds of each class against ${className(data, fit.against)}`
      : `Odds of ${className(data, data.positive)}`,
    fit.penalty ? ', from a ridge fit, which has no intervals.' : ', with 95% intervals.',
    shown.some(({ term }) => term.spread) ? ` Numbers are per ${perSpread ? 'standard deviation' : 'unit'}.` : '',
    effects.length > shown.length ? ` The ${shown.length} clearest of ${countText(effects.length)} terms.` : '',
    unbounded ? ` Not drawn: ${counted(unbounded, 'unbounded term')}.` : '',
  ].join('');
  return {
    name: 'odds-ratios',
    title: 'Odds ratios',
    caption,
    spec: (look) =>
      drawWhiskers(look, {
        estimates,
        reference: 1,
        series: classSeries(data, look.theme),
        x: {
          scale: { type: 'log', domain: [Math.exp(low), Math.exp(high)], nice: false },
          axis: {
            title: 'Odds ratio (log scale)',
            // Over four decades, labels such as 0.0001 need more room.
            values: oddsTicks(low, high, look.width / (high - low > 4 * Math.LN10 ? 100 : 64)),
            format: '.4~g',
            labelOverlap: false,
          },
        },
      }),
  };
}

import { useContext } from 'preact/hooks';
import type { Distribution, Exploration, ExploredColumn } from '../../src/core/explore/exploration';
import { valueText } from '../../src/core/explore/exploration-tables';
import { sum } from '../../src/core/math/vector';
import { brief, percent } from '../../src/core/text/format';
import { countText, listed, shortened } from '../../src/core/text/wording';
import { slotsOf } from '../charts/bin-axis';
import { classBars, outlinesOf, scaleNote } from '../charts/distribution';
import { groupSeries } from '../charts/explored-classes';
import { ThemeContext } from '../components/use-theme';

const HEIGHT = 100;
/** In hundredths of the height, so that a few rows still show. */
const LEAST_BAR = 4;

const endText = (value: number) => (Number.isInteger(value) ? valueText(value) : brief(value, 3));

function remarkOn(scale: Distribution['scale']): string {
  if (scale?.crowded) return `${percent(scale.crowded.share)} are ${endText(scale.crowded.value)}`;
  return scale?.log ? 'log scale' : scale?.tails.includes(true) ? 'far values gathered' : '';
}

interface Props {
  exploration: Exploration;
  column: ExploredColumn;
  distribution: Distribution;
}

/** A column's distribution in the height of a row. Hundreds may be drawn in a second, so it is plain SVG. */
export function Thumbnail({ exploration, column, distribution }: Props) {
  const { colors } = groupSeries(exploration, useContext(ThemeContext)!);
  const { bins, scale, others, summaries = [] } = distribution;
  if (others && sum(bins[0].counts) === 1) return <span class="note">no two alike</span>;
  const { bars, overlaid, opacity } = classBars(exploration, column.name, distribution);
  const slots = slotsOf(distribution);
  const top = Math.max(...bars.map(({ y }) => y));
  const level = (share: number) => HEIGHT - (share && Math.max(LEAST_BAR, (HEIGHT * share) / top));
  const paths = colors.map(() => '');
  if (overlaid) {
    outlinesOf(bars).forEach(
      ({ x, y, k, path }, i, all) => (paths[k] += `${all[i - 1]?.path === path ? 'L' : 'M'}${x} ${level(y)}`),
    );
  } else for (const { x, x2, y, y2, k } of bars) paths[k] += `M${x} ${level(y2)}H${x2}V${level(y)}H${x}z`;

  const labels = slots.map(({ label }, i) => (i < bins.length ? label : 'NA'));
  const held = summaries.flatMap((one) => (one ? [one.min, one.max] : []));
  const ends = scale?.time?.ends ?? (held.length ? [Math.min(...held), Math.max(...held)].map(endText) : []);
  const words = scale
    ? `From ${ends.join(' to ')}. ${scaleNote(distribution)}`
    : listed(labels.map(shortened), 12) || 'Empty';
  const fitsLabels = !scale && (slots.length <= 6 || labels.join('').length <= 20);
  const texts = fitsLabels
    ? labels
    : ends.length
      ? [ends[0], remarkOn(scale), slots.length > bins.length ? `${ends[1]} · NA` : ends[1]]
      : [
          `${others ? `top ${bins.length} of ` : ''}${column.distinct > 1000 ? 'over 1,000' : countText(column.distinct)} levels`,
        ];
  return (
    <div class="thumbnail" role="img" aria-label={words} title={words}>
      <svg viewBox={`-0.5 0 ${slots.length || 1} ${HEIGHT}`} preserveAspectRatio="none">
        {paths.map((d, k) => (
          <path d={d} fill={colors[k]} fill-opacity={opacity} stroke={overlaid ? colors[k] : undefined} />
        ))}
      </svg>
      <div class={texts.length === 3 && !fitsLabels ? 'ends' : 'levels'}>
        {texts.map((text) => (
          <span>{text}</span>
        ))}
      </div>
    </div>
  );
}

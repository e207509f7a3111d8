import type { Config } from '../../config/schema';
import { MOST_FIXES, type Note } from '../../problem';
import { listed, quote, shortened } from '../../text/wording';
import { treatAs } from '../column-types';
import { leaveOut, type ColumnUse } from '../features';

export function unitNote(config: Config, numbers: ColumnUse[]): Note | undefined {
  const measured = numbers.filter(({ profile, isTypeGiven }) => profile.census.unit && !isTypeGiven);
  if (measured.length === 0) return undefined;
  const phrases = measured.map(
    ({ profile }) => `${shortened(profile.name)} without ${quote(profile.census.unit ?? '')}`,
  );
  return {
    code: 'unit',
    columns: measured.map(({ profile }) => profile.name),
    severity: 'info',
    message: `Read as numbers: ${listed(phrases)}.`,
    place: { file: 'config', path: ['categorical'] },
    fixes: measured.slice(0, MOST_FIXES).map(({ profile }) => treatAs('categorical', config, profile.name)),
  };
}

export function mixedSignsNote(config: Config, numbers: ColumnUse[]): Note | undefined {
  const mixed = numbers.filter(({ profile }) => profile.census.cells.signs.length > 1);
  if (mixed.length === 0) return undefined;
  const phrases = mixed.map(({ profile }) => `${shortened(profile.name)} mixes ${listed(profile.census.cells.signs)}`);
  return {
    code: 'mixed-units',
    columns: mixed.map(({ profile }) => profile.name),
    severity: 'warning',
    message: `${listed(phrases)}. The amounts were read as they stand: convert them to one unit.`,
    place: { file: 'config', path: ['features'] },
    fixes: [
      leaveOut(
        config,
        mixed.map(({ profile }) => profile.name),
      ),
    ],
  };
}

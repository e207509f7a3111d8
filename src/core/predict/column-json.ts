// A coding as JSON. Every later release must read what this writes.
import * as z from 'zod';
import { positionAmong } from '../models/json-form';
import type { Coding } from '../prepare/coding';
import { Fault } from '../problem';
import { quote } from '../text/wording';

export const savedColumn = z.discriminatedUnion('type', [
  /** `fill` stands in for a missing cell, and `centre` is subtracted from every cell. */
  z.strictObject({ name: z.string(), type: z.literal('numeric'), fill: z.number(), centre: z.number() }),
  z.strictObject({
    name: z.string(),
    type: z.literal('categorical'),
    /** A level's `cells` are the training labels that it stands for. Null is a missing cell. */
    levels: z.array(z.strictObject({ name: z.string(), cells: z.array(z.string().nullable()).min(1) })),
    /** Any other cell is scored as this level. */
    commonest: z.string(),
  }),
]);
type SavedColumn = z.infer<typeof savedColumn>;

export function writeColumn(coding: Coding): SavedColumn {
  if (coding.type === 'numeric')
    return { name: coding.name, type: 'numeric', fill: coding.fill, centre: coding.origin };
  const cells = [null, ...coding.labels];
  return {
    name: coding.name,
    type: 'categorical',
    levels: coding.levels.map((name, level) => ({
      name,
      cells: cells.filter((_, slot) => coding.levelOf[slot] === level),
    })),
    commonest: coding.levels[coding.commonest],
  };
}

export function readColumn(saved: SavedColumn): Coding {
  const { name } = saved;
  if (saved.type === 'numeric') return { type: 'numeric', name, fill: saved.fill, origin: saved.centre };
  const entries = saved.levels.flatMap(({ cells }, level) => cells.map((cell) => [cell, level] as const));
  const levelOfCell = new Map(entries);
  if (levelOfCell.size < entries.length) throw new Fault(`a label of ${quote(name)} is listed twice`);
  const labels = [...levelOfCell.keys()].filter((cell) => cell !== null);
  const levels = saved.levels.map((level) => level.name);
  const merged = saved.levels.at(-1)?.cells.length ?? 0;
  return {
    type: 'categorical',
    name,
    labels,
    levels,
    levelOf: Int32Array.from([null, ...labels], (cell) => levelOfCell.get(cell) ?? -1),
    commonest: positionAmong(levels, 'level')(saved.commonest),
    lumped: merged > 1 ? merged : 0,
  };
}

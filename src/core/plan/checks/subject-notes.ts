import { setTo, type Note } from '../../problem';
import type { Column } from '../../table/column';
import { lineName } from '../../table/file-kind';
import { counted, listed } from '../../text/wording';
import type { Together, Validation } from '../plan';
import { firstOfSubject, KEEP_TOGETHER, subjectColumns } from '../subjects';
import type { ValidationSource } from '../validation';
import { sideOf } from './duplicates';

const flattery = (name: string) => `The figures may be too good for a new ${name}.`;

/** `together` is what is kept together already. */
export function unjoinedNote({ name }: Column, cause: string, together?: Together): Note {
  const others = together && ` as well as those of each ${listed(together.subjects.map((column) => column.name))}`;
  return {
    code: 'subjects',
    severity: 'warning',
    message: `The rows of each ${name} cannot share a fold${others ?? ''}, since ${cause}. ${flattery(name)}`,
    fixes: together && [setTo(`Keep each ${name} together instead`, KEEP_TOGETHER, name)],
  };
}

export function placeholderNote({ name }: Column, file: string, line: number): Note {
  return {
    code: 'subjects',
    severity: 'info',
    message: `Most rows have the same ${name} as ${lineName(file, line)}, so it is taken to name no one, and those rows go to any fold.`,
    place: { file: 'data', line },
    fixes: [setTo('Keep those rows together too', KEEP_TOGETHER, name)],
  };
}

export function possibleSubjectsNote(name: string): Note {
  return {
    code: 'subjects',
    severity: 'warning',
    message: `The rows of each ${name} all have one class. If they are one subject's, the figures are too good for a new one.`,
    fixes: [
      setTo(`Keep each ${name} in one fold`, KEEP_TOGETHER, name),
      setTo('The rows are unrelated', KEEP_TOGETHER, false),
    ],
  };
}

/** Warns when a method that has no `keepTogether` tests a subject that it has trained on. */
export function partedSubjectNotes(source: ValidationSource, validation: Validation): Note[] {
  if (!['loo', 'time', 'split', 'groups'].includes(validation.method)) return [];
  const side = sideOf(validation);
  return subjectColumns(source).flatMap((column): Note[] => {
    const firsts = firstOfSubject(column, source.rows);
    const parted = new Set(firsts.filter((first, i) => side(first) !== side(source.rows[i]))).size;
    if (parted === 0) return [];
    const { name } = column;
    return [
      {
        code: 'subjects',
        severity: 'warning',
        message: `${counted(parted, 'value')} of ${name} ${parted === 1 ? 'is' : 'are'} among both the training and the held-out rows. ${flattery(name)}`,
        fixes: [setTo(`Cross-validate by ${name}`, ['validation'], { method: 'cv', keepTogether: name })],
      },
    ];
  });
}

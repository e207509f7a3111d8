// The settings of R's session that a script needs. They are put back, since `source()` runs it in the user's own.
import { sum } from '../../math/vector';
import { comment, type Lines } from '../source/lines';
import { rFunction } from '../source/r';
import type { ScriptPlan } from './script-plan';

interface Setting {
  change: Lines;
  restore: string;
}

function widthSetting({ plan }: ScriptPlan): Setting[] {
  const widths = plan.classes.map((label) => Math.max(label.length, 8) + 2);
  const width = Math.min(sum(widths) + Math.max(...widths), 10_000);
  if (width <= 80) return [];
  const change = `old_options <- options(width = ${width})  # Keeps a confusion matrix in one piece.`;
  return [{ change, restore: 'options(old_options)' }];
}

function localeSetting(category: string, change: string): Setting {
  const old = `old_${category.slice('LC_'.length).toLowerCase()}`;
  return {
    change: [`${old} <- Sys.getlocale("${category}")`, change],
    restore: `Sys.setlocale("${category}", ${old})`,
  };
}

const UTF_8 = localeSetting('LC_CTYPE', 'if (!l10n_info()[["UTF-8"]]) invisible(Sys.setlocale("LC_CTYPE", "C.UTF-8"))');
const SORTING = localeSetting(
  'LC_COLLATE',
  'invisible(Sys.setlocale("LC_COLLATE", "C"))  # Text then sorts alike on every computer.',
);
const ENGLISH_DATES = localeSetting(
  'LC_TIME',
  'invisible(Sys.setlocale("LC_TIME", "C"))  # Months, AM and PM are then read in English.',
);

/** The lines that open the script, and those that close it. */
export function rSession(script: ScriptPlan): { open: Lines; close: Lines } {
  const { plan, files, inputs, categories, testFrom } = script;
  const sortsText = categories.length > 0 || plan.validation.method === 'groups' || typeof testFrom === 'string';
  const readsDateWords = inputs.some(({ dates }) => dates.some(({ format }) => /%[bp]/.test(format)));
  const settings = [
    ...widthSetting(script),
    ...(files.some(({ ascii }) => !ascii) ? [UTF_8] : []),
    ...(sortsText ? [SORTING] : []),
    ...(readsDateWords ? [ENGLISH_DATES] : []),
  ];
  if (settings.length === 0) return { open: false, close: false };
  return {
    open: [
      settings.map(({ change }) => change),
      comment('Your own settings come back at the end, or when source() stops at an error.'),
      rFunction(
        'restore_settings',
        '',
        settings.map(({ restore }) => restore),
      ),
      'if (sys.nframe() > 0) do.call(on.exit, list(as.call(c(restore_settings)), TRUE), envir = sys.frame(1))',
    ],
    close: 'invisible(restore_settings())',
  };
}

// The names that the code shares with package.json.

export const COMMANDS = [
  'fit',
  'show',
  'compare',
  'explore',
  'openConfig',
  'openSample',
  'predict',
  'saveModel',
  'showModel',
  'predictSaved',
  'exportHtml',
  'exportR',
  'exportPython',
  'exportSql',
  'exportHeldOut',
] as const;
export type CommandName = (typeof COMMANDS)[number];

export const PANEL_TYPE = 'classifyCsv.panel';
export const MODEL_VIEW_TYPE = 'classifyCsv.model';
export const MODEL_SUFFIX = '.model.json';

export const CONFIG_FILES = { pattern: '**/*.classify.json' };
export const TABLE_FILES = { pattern: '**/*.[cCtT][sS][vV]' };

// The choices in reading a table, each with its name on screen.

export const DELIMITER_NAMES = [
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'bar'],
] as const;
export const DECIMALS = [
  ['.', 'point'],
  [',', 'comma'],
] as const;
export const TYPES = [
  ['numeric', 'number'],
  ['categorical', 'category'],
] as const;

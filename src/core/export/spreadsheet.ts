/** What makes a spreadsheet run a cell, also behind blanks and in the full-width forms that East Asian Excel accepts. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** A signed number as people write one: with digit groups, an exponent, a currency sign or a percent sign. */
const SIGNED_NUMBER = /^\s*[+-]\s?(?:\p{Sc}\s?)?[.,]?\d[\d.,'’\s]*(?:e[+-]?\d+\s*)?(?:[%\p{Sc}]\s*)?$/iu;

/** Signs with nothing to compute, as in the labels `+`, `-` and `--`. */
const BARE_SIGNS = /^[\s+-]+$/;

/** Puts an apostrophe before a cell that a spreadsheet would run as a formula. Negative numbers stay numbers. */
export function asText(cell: string): string {
  return FORMULA.test(cell) && !SIGNED_NUMBER.test(cell) && !BARE_SIGNS.test(cell) ? `'${cell}` : cell;
}

const cut = (name: string, most: number) =>
  [...name].length > most
    ? `${[...name]
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`
    : name;

/** How many characters all the names share at their start. */
function sharedStart([first, ...others]: string[]): number {
  let length = 0;
  while (length < first.length && others.every((name) => name[length] === first[length])) length++;
  return length - Number(/[\ud800-\udbff]/.test(first[length - 1] ?? ''));
}

/** How many characters of whole words the differing names share at their start. */
function wordsShared(names: string[]): number {
  if (new Set(names).size < 2) return 0;
  const end = names[0].slice(0, sharedStart(names)).search(/[\s_\-/:][^\s_\-/:]*$/) + 1;
  return end > 2 ? end : 0;
}

/**
 * The names cut to `most` characters, in a way that still tells them apart: those that would read alike lose the start
 * that they share, as in "…stayed" and "…left" for two that begin "Customer who".
 */
export function shortNames(names: string[], most: number): string[] {
  const common = wordsShared(names);
  if (common > 0 && names.some((name) => name.length > most))
    return shortNames(
      names.map((name) => `…${name.slice(common)}`),
      most,
    );
  const short = names.map((name) => cut(name, most));
  // Names that differ only in the last letters shown are also hard to tell apart.
  const heads = names.map((name) => name.slice(0, Math.ceil(0.7 * most)));
  return names.map((name, i) => {
    const alike = names.filter((_, j) => heads[j] === heads[i]);
    const start = wordsShared(alike) || sharedStart(alike);
    if (short[i] === name || new Set(alike).size < 2 || start < 2) return short[i];
    const rests = alike.map((one) => `…${one.slice(start)}`);
    return shortNames(rests, most)[alike.indexOf(name)];
  });
}

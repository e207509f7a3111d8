const cut = (name: string, most: number) =>
  [...name].length > most
    ? `${[...name]
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`
    : name;

/** How much all the names share at their start: whole words if they share any. */
function sharedStart([first, ...others]: string[]): number {
  let length = 0;
  while (length < first.length && others.every((name) => name[length] === first[length])) length++;
  const words = first.slice(0, length).search(/[\s_\-/:][^\s_\-/:]*$/) + 1;
  return words > 1 ? words : length - Number(/[\ud800-\udbff]/.test(first[length - 1] ?? ''));
}

/**
 * The names cut to `most` characters, in a way that still tells them apart: those that would read alike lose the start
 * that they share, as in "…stayed" and "…left" for two that begin "Customer who".
 */
export function shortNames(names: string[], most: number): string[] {
  const short = names.map((name) => cut(name, most));
  // Names that part only in the last letters shown read alike too.
  const heads = names.map((name) => name.slice(0, Math.ceil(0.7 * most)));
  return names.map((name, i) => {
    const alike = names.filter((_, j) => heads[j] === heads[i]);
    const start = sharedStart(alike);
    if (short[i] === name || new Set(alike).size < 2 || start < 2) return short[i];
    const rests = alike.map((one) => `…${one.slice(start)}`);
    return shortNames(rests, most)[alike.indexOf(name)];
  });
}

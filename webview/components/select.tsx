interface Props<T> {
  label: string;
  /** Shows the label before the list. Otherwise it only names it. */
  labelled?: boolean;
  value: T;
  options: readonly (readonly [value: T, text: string])[];
  onChange(value: T): void;
}

export function Select<T>({ label, labelled, value, options, onChange }: Props<T>) {
  const chosen = options.findIndex(([one]) => one === value);
  const list = (
    <select
      aria-label={label}
      title={labelled ? undefined : `${label}: ${options[chosen]?.[1]}`}
      value={chosen}
      onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
    >
      {options.map(([, text], i) => (
        <option value={i}>{text}</option>
      ))}
    </select>
  );
  return labelled ? (
    <label class="field">
      <span>{label}</span>
      {list}
    </label>
  ) : (
    list
  );
}

/** Options that show their own value. */
export function optionsOf(names: readonly string[]): [string, string][] {
  return names.map((name) => [name, name]);
}

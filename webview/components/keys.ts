/** Moves the focus among the buttons of the element that heard the key, by the step that `steps` gives for it. */
export function moveFocus(event: KeyboardEvent, steps: Record<string, number>): void {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  const at = buttons.indexOf(event.target as HTMLButtonElement);
  const step = { ...steps, Home: -at, End: -at - 1 }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  buttons.at((at + step) % buttons.length)?.focus();
}

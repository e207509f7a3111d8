// What stands for a label that an HTML report keeps back.

export const hiddenLabel = (number: number) => `(hidden ${number})`;

export const isHiddenLabel = (label: string) => /^\(hidden \d+\)$/.test(label);

export function ready(): void {}

// The values that a query works out, each once and under a name. A value falls in the step after those that it uses, and
// a step passes on only what later ones need.
import { deburr, snakeCase } from 'es-toolkit';
import type { SqlDialect } from './dialect';

interface Definition {
  name: string;
  expression: string;
  uses: Definition[];
  step: number;
  /** Tests for a cell that the query cannot read as the product would. */
  doubts: string[];
}

export interface SqlStep {
  /** Values of earlier steps. */
  passed: string[];
  made: { name: string; expression: string }[];
}

/** How far a column's cell has come. No keyword ends in one of these. */
type Stage = 'stored' | 'trimmed' | 'text' | 'lower' | 'parsed' | 'nines' | 'clean' | 'level' | 'filled' | 'centred';

const NAME = /\b[a-z][a-z0-9]*_\w+/g;
const LONGEST_HINT = 32;

/** A name is of our own making, so it needs no quotes. Its stage or its number keeps it apart from every keyword. */
const stemOf = (hint: string) =>
  (snakeCase(deburr(hint)).match(/[a-z][a-z0-9]*(_\d+)*/g) ?? ['x']).join('_').slice(0, LONGEST_HINT);

export class SqlSteps {
  private readonly byName = new Map<string, Definition>();
  private readonly byExpression = new Map<string, Definition>();
  private readonly stems = new Map<string, number>();

  constructor(readonly dialect: SqlDialect) {}

  /** A value of the first step, which alone sees the table. */
  first(hint: string, expression: string, stage?: Stage): string {
    return this.define(hint, expression, [], stage);
  }

  /** The expression itself, if it is a name already. */
  named(hint: string, expression: string, stage?: Stage): string {
    return this.byName.has(expression) ? expression : this.define(hint, expression, this.usedBy(expression), stage);
  }

  /** Leaves a row without a score where the test holds, provided that the scores depend on the value `name`. */
  doubt(name: string, test: string): void {
    this.byName.get(name)!.doubts.push(test);
  }

  doubtsBehind(results: string[]): string[] {
    return [...new Set([...this.lastUses(results).keys()].reverse().flatMap(({ doubts }) => doubts))];
  }

  /** The steps that the results need. The last holds every value that they name. */
  stepsFor(results: string[]): SqlStep[] {
    const steps: SqlStep[] = [];
    for (const [{ name, expression, step }, lastUse] of [...this.lastUses(results)].reverse()) {
      for (let at = step; at < lastUse; at++) {
        steps[at] ??= { passed: [], made: [] };
        if (at === step) steps[at].made.push({ name, expression });
        else steps[at].passed.push(name);
      }
    }
    return steps;
  }

  private usedBy(expression: string): Definition[] {
    return [...new Set(expression.match(NAME))].flatMap((name) => this.byName.get(name) ?? []);
  }

  private unusedName(stem: string, stage?: Stage): string {
    let name = stage && `${stem}_${stage}`;
    while (!name || this.byName.has(name)) {
      const number = (this.stems.get(stem) ?? 0) + 1;
      this.stems.set(stem, number);
      name = [stem, stage, number].filter(Boolean).join('_');
    }
    return name;
  }

  private define(hint: string, expression: string, uses: Definition[], stage?: Stage): string {
    const known = this.byExpression.get(expression);
    if (known) return known.name;
    const name = this.unusedName(stemOf(hint), stage);
    const definition = { name, expression, uses, step: stepAfter(uses), doubts: [] };
    this.byName.set(name, definition);
    this.byExpression.set(expression, definition);
    return name;
  }

  /** Each value that the results depend on, from the latest defined, with the last step that uses it. */
  private lastUses(results: string[]): Map<Definition, number> {
    const wanted = this.usedBy(results.join(' '));
    const end = stepAfter(wanted);
    const last = new Map(wanted.map((one) => [one, end]));
    const all = [...this.byName.values()].reverse();
    for (const one of all) {
      if (last.has(one)) for (const used of one.uses) last.set(used, Math.max(last.get(used) ?? 0, one.step));
    }
    return new Map(all.filter((one) => last.has(one)).map((one) => [one, last.get(one)!]));
  }
}

const stepAfter = (uses: Definition[]) => uses.reduce((step, used) => Math.max(step, used.step + 1), 0);

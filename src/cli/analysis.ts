import type { ModelList } from '../core/config/compared';
import { titleOf } from '../core/models/identity';
import { Fault } from '../core/problem';
import type { Report } from '../core/report/report';
import { withProgressBar } from './progress';
import type { CommandSetup } from './run-command';

/** A command has one analysis, which its later calls to the engine refer to. */
export const session = 'command line';

export function analyse({ engine, job }: CommandSetup, models: ModelList, heldOut?: boolean): Promise<Report> {
  return withProgressBar((context) => engine.analyse({ session, job: { ...job, ...models }, heldOut }, context));
}

/** Throws the models' causes if none of them fitted. */
export function requireFit({ models }: Report): void {
  const causes = models.flatMap((model) =>
    model.status === 'ok' ? [] : { name: model.name, cause: model.status === 'failed' ? model.error : model.message },
  );
  if (causes.length < models.length) return;
  if (causes.length === 1) throw new Fault(causes[0].cause);
  const lines = causes.map(({ name, cause }) => `  ${titleOf(name)}: ${cause}`);
  throw new Fault(['No model could be fitted.', ...lines].join('\n'));
}

import { Fault, type Problem } from '../core/problem';
import { Cancelled } from '../core/task-context';

/** An exception as plain data, since its class does not survive the way between threads. */
export type Failure = { kind: 'fault'; problem: Problem } | { kind: 'cancelled' } | { kind: 'bug'; error: unknown };

export function failureOf(error: unknown): Failure {
  if (error instanceof Fault) return { kind: 'fault', problem: error.problem };
  return error instanceof Cancelled ? { kind: 'cancelled' } : { kind: 'bug', error };
}

export function errorOf(failure: Failure): unknown {
  if (failure.kind === 'fault') return new Fault(failure.problem.message, failure.problem);
  return failure.kind === 'cancelled' ? new Cancelled() : failure.error;
}

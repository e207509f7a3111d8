import { Fault } from '../problem';
import type { Checkpoint } from '../task-context';
import { TASKS } from './tasks';

export type TaskName = keyof typeof TASKS;
export type TaskInput<T extends TaskName> = Parameters<(typeof TASKS)[T]>[0];
export type TaskOutput<T extends TaskName> = ReturnType<(typeof TASKS)[T]>;

/** `count` runs of one task. Each depends only on the input and its index, so the threads used change no result. */
export interface Batch<T extends TaskName = TaskName> {
  task: T;
  input: TaskInput<T>;
  count: number;
  /** True when one run may keep a thread busy for longer than a user would notice. */
  heavy: boolean;
  /** How many runs the memory limit allows at once. */
  atOnce: number;
}

/** A thread died. Unlike a model's own fault, this may not happen again. */
export class ThreadFault extends Fault {}

/** Runs batches, on as many threads as it has. If several runs fail, it throws the first one's error. */
export interface TaskPool {
  threads: number;
  run<T extends TaskName>(batch: Batch<T>, checkpoint: Checkpoint): Promise<TaskOutput<T>[]>;
}

export function runTask<T extends TaskName>(
  { task, input }: Pick<Batch<T>, 'task' | 'input'>,
  index: number,
  checkpoint: Checkpoint,
) {
  const run = TASKS[task] as (input: TaskInput<T>, index: number, checkpoint: Checkpoint) => TaskOutput<T>;
  return run(input, index, checkpoint);
}

/** The arrays that a batch's runs write to: its input's `out`. */
export function writtenArrays({ input }: Batch): Float64Array[] {
  if (!('out' in input)) return [];
  return input.out instanceof Float64Array ? [input.out] : Object.values<Float64Array>({ ...input.out });
}

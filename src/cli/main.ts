import v8 from 'node:v8';
import { CommanderError } from 'commander';
import { printable } from '../core/text/printable';
import { Fault } from '../core/problem';
import { program } from './program';
import { fixLines } from './terminal';

const FAULT = 2;

// Left alone, V8 lets each thread's heap grow to four times what is in use before it collects the garbage.
v8.setFlagsFromString('--heap-growing-percent=25');
// Collecting bit by bit keeps pauses short, which no command needs, and on a big table takes a tenth of the time.
v8.setFlagsFromString('--no-incremental-marking');

// A reader that has had enough, such as `head`, closes the pipe. That is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    if (stream === process.stdout) process.stderr.write(`classify: Cannot write the output: ${error.message}.\n`);
    process.exit(FAULT);
  });
}

// The exit code is set and `process.exit` is not called, which would cut off output that is still on its way.
program()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : FAULT;
    } else if (error instanceof Fault) {
      const lines = [...error.message.split('\n').map(printable), ...fixLines(error.problem.fixes)];
      process.stderr.write(`classify: ${lines.join('\n')}\n`);
      process.exitCode = FAULT;
    } else {
      console.error('classify: This is a bug in Classify CSV, and no fault of your files.\n', error);
      process.exitCode = 1;
    }
  });

import { expect, test } from 'vitest';
import { exportAndRun } from './run-script';
import { changed, csv, patients } from './tables';

const wide = patients(120, { classes: ['größer', 'kleiner'].map((label) => label.repeat(5)) });
const dated = changed(wide, (_, i) => ({ seen: `${10 + (i % 17)} Mar 2024` }));
const spec = {
  files: { 'table.csv': csv(dated) },
  config: { response: 'outcome', models: ['lda'], derive: { day: 'weekday(seen)' } },
  env: { LC_ALL: '', LC_CTYPE: 'C', LC_COLLATE: 'C.UTF-8', LC_TIME: 'C.UTF-8' },
};

/** Sources the script to its end, and again without its table, and says each time whether the settings are as before. */
const SOURCE_TWICE = `
settings <- function() list(Sys.getlocale(), getOption("width"))
before <- settings()
source("analysis.R")
message("ended ", identical(settings(), before))
unlink("table.csv")
failed <- inherits(suppressWarnings(try(source("analysis.R"), silent = TRUE)), "try-error")
message("failed ", failed, " ", identical(settings(), before))
`;

test("the R script leaves the session's locale and width as they were", async () => {
  const files = { ...spec.files, 'session.R': SOURCE_TWICE };
  const { stderr } = await exportAndRun('r', { ...spec, files, main: 'session.R' });
  expect(stderr).toContain('ended TRUE');
  expect(stderr).toContain('failed TRUE TRUE');
});

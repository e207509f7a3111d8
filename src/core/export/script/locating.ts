// How a script finds the table, wherever it is run from. The user's working folder is never changed.
import { comment, literal, type Lines } from '../source/lines';
import type { FileReading } from './file-reading';

const remark = ({ folder }: FileReading) =>
  comment(
    `Looks for a file from this script's folder, then from the working folder${folder ? ', then from where it was exported' : ''}.`,
  );

/** `source()` keeps the script's path in `ofile`, and RStudio's `debugSource()` in `fileName`. */
export function rLocate(file: FileReading): Lines {
  const { folder } = file;
  // On Windows, R takes ~ for the Documents folder.
  const exported = folder?.startsWith('~')
    ? `paste0(Sys.getenv("USERPROFILE", "~"), ${literal(folder.slice(1))})`
    : folder && literal(folder);
  return [
    remark(file),
    'locate <- function(file) {',
    '  sourced <- unlist(lapply(rev(sys.frames()), function(frame) {',
    '    Filter(is.character, mget(c("ofile", "fileName"), frame, ifnotfound = list(NULL)))',
    '  }))',
    '  run <- sub("--file=", "", grep("^--file=", commandArgs(), value = TRUE))',
    '  script <- head(c(sourced, gsub("~+~", " ", run, fixed = TRUE)), 1)',
    `  paths <- c(file.path(dirname(script), file), file${exported ? `, file.path(${exported}, file)` : ''})`,
    '  c(paths[file.exists(paths)], file)[[1]]',
    '}',
  ];
}

/** A notebook has no `__file__`, and neither has code under `exec`. */
export function pythonLocate(file: FileReading): Lines {
  return [
    remark(file),
    'def locate(file):',
    '    folders = [os.path.dirname(globals().get("__file__", "")), ""]',
    file.folder && `    folders.append(os.path.expanduser(${literal(file.folder)}))`,
    '    paths = [os.path.join(folder, file) for folder in folders]',
    '    return next(filter(os.path.exists, paths), file)',
  ];
}

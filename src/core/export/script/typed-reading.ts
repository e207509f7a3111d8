// How a script reads a workbook or a Parquet file. It turns every cell into text, spelt as `bareText` spells it, and from
// there on treats the table as it would a CSV.
import { fileKindOf } from '../../table/file-kind';
import type { MergedCell, Table } from '../../table/table';
import { comment, literal, type Lines } from '../source/lines';
import { list, pythonCall } from '../source/python';
import { rCall, vector } from '../source/r';
import type { FileReading } from './file-reading';

export type TypedReading =
  | { kind: 'workbook'; sheet: string; lastLine: number; lastColumn: number; merged: MergedCell[] }
  | {
      kind: 'parquet';
      /** The columns to read, unless that is all of them. R cannot convert some, such as UUIDs. */
      selection?: string[];
      /** R widens these, and so shows digits that they never had. */
      float32: string[];
    };

/** `used` are places in the table. `positions` are the same in what the script reads, if it cannot go by name. */
export function typedReadingOf(
  { file, dialect, layout, lines, columns }: Table,
  used: number[],
  isNamed: boolean,
): { typed?: TypedReading; positions?: number[] } {
  const kind = fileKindOf(file);
  if (kind === 'workbook') {
    const before = layout.columnsBefore ?? 0;
    // A name such as 2024 may be stored as a number or a date.
    const areWords = used.every((j) => /^(?!TRUE$|FALSE$)\p{L}/u.test(columns[j].name));
    const lastLine = lines[lines.length - 1];
    const merged = (layout.merged ?? []).filter(
      ({ column, first }) => used.includes(column - before) && first < lastLine,
    );
    return {
      typed: { kind, sheet: dialect.sheet!, lastLine, lastColumn: before + layout.width, merged },
      positions: isNamed && areWords ? undefined : used.map((j) => before + j),
    };
  }
  if (kind !== 'parquet') return { positions: isNamed ? undefined : used };
  const distinct = [...new Set(used)];
  const names = (places: number[]) => places.map((j) => layout.header[j]);
  const selection =
    !isNamed || distinct.length < columns.length ? names(distinct.length > 0 ? distinct : [0]) : undefined;
  return {
    typed: { kind, selection, float32: names(distinct.filter((j) => columns[j].stored === 'float32')) },
    positions: isNamed ? undefined : used.map((j) => distinct.indexOf(j)),
  };
}

const AS_TEXT = comment('Every cell becomes text, as it would be in a CSV.');
const DATE_FORMAT = '"%Y-%m-%d %H:%M:%S"';
const hasKind = (files: FileReading[], kind: TypedReading['kind']) => files.some(({ typed }) => typed?.kind === kind);
const topLine = ({ positions, firstDataLine, headerLine }: FileReading) => (positions ? firstDataLine : headerLine);

const MERGED = comment('A merged cell holds for each of its rows that is not empty.');

/** The columns, first rows and last rows of merged cells in what a script reads, whose places count from `origin`. */
function mergedPlaces(merged: MergedCell[], { firstDataLine }: FileReading, origin: number) {
  return Object.entries({
    merged_column: merged.map(({ column }) => column + origin),
    merged_first: merged.map(({ first }) => first - firstDataLine + origin),
    merged_last: merged.map(({ last }) => last - firstDataLine + origin),
  });
}

export const rReadingLibraries = (files: FileReading[]) => (hasKind(files, 'workbook') ? ['readxl'] : []);

export function rAsText(files: FileReading[]): Lines {
  if (!files.some(({ typed }) => typed)) return false;
  const [inSheet, inParquet] = [hasKind(files, 'workbook'), hasKind(files, 'parquet')];
  const date = `format(x, ${DATE_FORMAT}, tz = "UTC")`;
  return [
    AS_TEXT,
    'as_text <- function(x, mark = ".") {',
    inSheet && '  if (is.list(x)) return(vapply(x, as_text, "", mark))',
    '  text <- if (inherits(x, c("POSIXt", "Date"))) {',
    inSheet ? `    sub("^(1899-12-3.|1904-01-01) ", "", ${date})  # A time of day has no date.` : `    ${date}`,
    inParquet && ['  } else if (inherits(x, "hms")) {', '    format(.POSIXct(unclass(x), "UTC"), "%H:%M:%S")'],
    '  } else if (is.numeric(unclass(x)) && !is.factor(x)) {',
    '    formatC(as.numeric(x), digits = 15, format = "fg", width = 1, decimal.mark = mark)',
    '  } else {',
    '    as.character(x)',
    '  }',
    '  replace(text, is.na(x), "")',
    '}',
  ];
}

export function rTypedRead(table: string, file: FileReading, typed: TypedReading): Lines {
  const path = `locate(${literal(file.path)})`;
  const asText = `${table}[] <- lapply(${table}, as_text${file.decimal === ',' ? ', mark = ","' : ''})`;
  if (typed.kind === 'parquet') {
    return [
      // nanoparquet (0.4) misreads truth values that span pages. col_select takes the wrong columns after a nested one.
      `${table} <- arrow::read_parquet(${path}, as_data_frame = FALSE)`,
      typed.selection && `${vector(`${table} <- ${table}[`, typed.selection)}]`,
      `${table} <- as.data.frame(${table})`,
      typed.float32.length > 0 && [
        vector('float32 <- ', typed.float32),
        `${table}[float32] <- lapply(${table}[float32], signif, 7)`,
      ],
      asText,
    ];
  }
  return [
    rCall(`${table} <- read_excel(`, [
      path,
      `sheet = ${literal(typed.sheet)}`,
      `range = cell_limits(c(${topLine(file)}, 1), c(${typed.lastLine}, ${typed.lastColumn}))`,
      file.positions && 'col_names = FALSE',
      'col_types = "list"',
      '.name_repair = "unique_quiet"',
    ]),
    asText,
    `${table} <- as.data.frame(${table})`,
    typed.merged.length > 0 && [
      MERGED,
      mergedPlaces(typed.merged, file, 1).map(([name, places]) => vector(`${name} <- `, places)),
      `filled <- which(rowSums(${table} != "") > 0)`,
      'for (i in seq_along(merged_column)) {',
      '  spanned <- intersect(merged_first[i]:merged_last[i], filled)',
      `  ${table}[spanned, merged_column[i]] <- ${table}[merged_first[i], merged_column[i]]`,
      '}',
    ],
  ];
}

export function pythonAsText(files: FileReading[]): Lines {
  if (!files.some(({ typed }) => typed)) return false;
  return [
    AS_TEXT,
    'def as_text(table, mark="."):',
    '    def text(cell):',
    '        if pd.isna(cell):',
    '            return ""',
    '        if isinstance(cell, (bool, np.bool_)):',
    '            return str(cell).upper()',
    '        if isinstance(cell, bytes):',
    '            return cell.decode()',
    '        if hasattr(cell, "year"):',
    `            return pd.to_datetime(cell, utc=True).strftime(${DATE_FORMAT})`,
    '        if hasattr(cell, "hour"):',
    '            return cell.strftime("%H:%M:%S")',
    '        if isinstance(cell, pd.Timedelta):',
    '            return str(cell.asm8.astype("int64"))',
    '        if isinstance(cell, (float, np.floating)) or hasattr(cell, "as_tuple"):',
    '            return np.format_float_positional(cell, trim="-").replace("inf", "Inf").replace(".", mark)',
    '        return str(cell)',
    '',
    '    return pd.DataFrame({name: [text(cell) for cell in cells.array] for name, cells in table.items()})',
  ];
}

export function pythonTypedRead(table: string, file: FileReading, typed: TypedReading): Lines {
  const path = `locate(${literal(file.path)})`;
  const asText = `${table} = as_text(${table}${file.decimal === ',' ? ', mark=","' : ''})`;
  if (typed.kind === 'parquet') {
    const { selection } = typed;
    return [
      `${table} = pd.read_parquet(${path}, dtype_backend="numpy_nullable").reset_index()`,
      selection && list(`${table} = ${table}[`, selection, ']'),
      selection && file.positions && `${table}.columns = range(${selection.length})`,
      asText,
    ];
  }
  const skip = topLine(file) - 1;
  return [
    pythonCall(`${table} = pd.read_excel(`, [
      path,
      `sheet_name=${literal(typed.sheet)}`,
      skip > 0 && `skiprows=${skip}`,
      `nrows=${typed.lastLine - file.firstDataLine + 1}`,
      file.positions && 'header=None',
      'dtype=object',
      'keep_default_na=False',
    ]),
    asText,
    typed.merged.length > 0 && [
      MERGED,
      mergedPlaces(typed.merged, file, 0).map(([name, places]) => list(`${name} = `, places)),
      `filled = np.flatnonzero((${table} != "").any(axis=1))`,
      'for j, first, last in zip(merged_column, merged_first, merged_last):',
      `    ${table}.iloc[filled[(filled >= first) & (filled <= last)], j] = ${table}.iat[first, j]`,
    ],
  ];
}

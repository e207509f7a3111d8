// The fits of each table, kept in the editor's workspace state. Beyond the configs' text it holds only hashes and figures.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { toUtf8 } from '../../core/text/utf8';
import { titleOf } from '../../core/models/identity';
import { leadingModel } from '../../core/report/ranking';
import { fittedModels } from '../../core/report/verdict';
import { sameLocation } from '../../platform/locations';
import type { HistoryView, Identity, ListedFit } from '../../protocol/panel-messages';
import type { FitResult } from './live-fit';

/** What the editor's `workspaceState` gives. */
interface Storage {
  get<T>(key: string): T | undefined;
  update(key: string, value: unknown): PromiseLike<void>;
}

interface Paths {
  data: string;
  config: string;
}

export interface PastFit extends Paths, ListedFit {
  /** The config as it last stood for this fit. */
  text: string;
  mode: Identity['mode'];
  response: string;
  inSample: boolean;
  /** Of the data file, and how it is read. */
  tableKey: string;
  foldsKey: string;
  rowsKey: string;
}

interface Stored {
  /** The newest first. */
  fits: PastFit[];
  /** The distinct models and folds that have been tried on each set of held-out rows, the last used first. */
  tries: { rowsKey: string; data: string; keys: string[] }[];
}

const KEY = 'history.1';
const MOST = { fitsOfTable: 30, fits: 200, characters: 1_000_000, rowSets: 40, tries: 500 };

const keyOf = (...parts: unknown[]) => bytesToHex(sha256(toUtf8(JSON.stringify(parts)))).slice(0, 16);
const isOf = (paths: Paths) => (fit: Paths) =>
  sameLocation(fit.data, paths.data) && sameLocation(fit.config, paths.config);

function bounded(fits: PastFit[], paths: Paths): PastFit[] {
  const surplus = fits.filter(isOf(paths)).slice(MOST.fitsOfTable);
  let characters = 0;
  return fits
    .filter((fit) => !surplus.includes(fit) && fit.text.length <= MOST.characters / 4)
    .filter((fit, i) => i < MOST.fits && (characters += fit.text.length) <= MOST.characters);
}

function unlike(fit: PastFit, current: PastFit): HistoryView['fits'][number]['unlike'] {
  if (fit.response !== current.response) return 'response';
  if (fit.tableKey !== current.tableKey) return 'table';
  if (fit.inSample) return 'training';
  return fit.foldsKey === current.foldsKey ? undefined : 'rows';
}

export class History {
  constructor(private readonly storage: Storage) {}

  private get stored(): Stored {
    return this.storage.get<Stored>(KEY) ?? { fits: [], tries: [] };
  }

  /** Those made from this table with this config file. */
  fitsOf(paths: Paths): PastFit[] {
    return this.stored.fits.filter(isOf(paths));
  }

  /**
   * Notes a result that has a `trial`, and gives its entry. A fit that is there already keeps its place and its words.
   * `fileKeys` are the data file's and any test file's.
   */
  add({ report, job, config }: FitResult, fileKeys: string[]): PastFit {
    const trial = report.trial!;
    const paths = { data: job.data.path, config: config.path };
    const { fits, tries } = this.stored;
    const tableKey = keyOf(fileKeys[0], job.config.csv);
    const foldsKey = keyOf(tableKey, fileKeys, trial.foldsKey);
    const rowsKey = keyOf(fileKeys, trial.rowsKey);
    const id = keyOf(foldsKey, trial.models.map(({ key }) => key).sort());
    const known = this.fitsOf(paths).find((fit) => fit.id === id);

    const models = fittedModels(report);
    const lead = leadingModel(report)!;
    const change = trial.models.find(({ name }) => name === lead.name)?.change?.what;
    const start = fits.some(isOf(paths)) ? 'Changed while the panel was closed' : 'First fit';
    const entry: PastFit = {
      ...paths,
      id,
      what: known?.what ?? change ?? (models.length > 1 ? 'Comparison' : start),
      model: titleOf(lead.name),
      among: models.length,
      auc: lead.metrics.roc_auc,
      when: known?.when ?? Date.now(),
      text: config.text,
      mode: job.models.length > 1 ? 'compare' : 'fit',
      response: report.data.response,
      inSample: report.validation.method === 'training',
      tableKey,
      foldsKey,
      rowsKey,
    };

    const earlier = tries.find((one) => one.rowsKey === rowsKey);
    const own = entry.inSample ? [] : trial.models.map(({ key }) => keyOf(foldsKey, key));
    const keys = [...new Set([...(earlier?.keys ?? []), ...own])].slice(0, MOST.tries);
    this.store({
      fits: bounded(known ? fits.map((fit) => (fit === known ? entry : fit)) : [entry, ...fits], paths),
      tries: [{ rowsKey, data: paths.data, keys }, ...tries.filter((one) => one !== earlier)].slice(0, MOST.rowSets),
    });
    return entry;
  }

  /** The list as it looks from the `current` fit. */
  viewFrom(current: PastFit): HistoryView {
    return {
      fits: this.fitsOf(current).map((fit) => {
        const { id, what, model, among, auc, when } = fit;
        return { id, what, model, among, auc, when, isCurrent: id === current.id, unlike: unlike(fit, current) };
      }),
      tries: current.inSample
        ? 0
        : (this.stored.tries.find((one) => one.rowsKey === current.rowsKey)?.keys.length ?? 0),
    };
  }

  /** Forgets all of a table's fits, with whatever config. */
  clear(data: string): void {
    const { fits, tries } = this.stored;
    const isOther = (one: { data: string }) => !sameLocation(one.data, data);
    this.store({ fits: fits.filter(isOther), tries: tries.filter(isOther) });
  }

  /** Follows files to their new paths. */
  move(moved: (path: string) => string | undefined): void {
    const { fits, tries } = this.stored;
    const now = (path: string) => moved(path) ?? path;
    this.store({
      fits: fits.map((fit) => ({ ...fit, data: now(fit.data), config: now(fit.config) })),
      tries: tries.map((one) => ({ ...one, data: now(one.data) })),
    });
  }

  private store(stored: Stored): void {
    if (JSON.stringify(stored) !== JSON.stringify(this.stored)) void this.storage.update(KEY, stored);
  }
}

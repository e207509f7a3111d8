import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ConfigEdit } from '../../src/core/problem';
import type { Report } from '../../src/core/report/report';
import { tableStem } from '../../src/core/table/file-kind';
import type { Host } from '../state/host';

export interface Editor extends Pick<Host, 'post' | 'ask' | 'unask'> {
  /** As it came, before any move of the threshold. */
  report?: Report;
  /** The table's name. */
  file?: string;
  edit(edits: ConfigEdit[]): void;
}

/** Absent in an HTML report, where there is nothing to edit or ask. */
export const EditorContext = createContext<Editor | undefined>(undefined);

/** True in an HTML report, which may be printed, and so folds nothing away. */
export const PaperContext = createContext(false);

export interface ChartModel {
  name: string;
  title: string;
}

/** The one model that the charts within are of. A saved chart names it. */
export const ChartModelContext = createContext<ChartModel | undefined>(undefined);

export function useEditor(): Editor {
  return useContext(EditorContext)!;
}

/** "churn-lda-roc.svg" */
export function savedName({ report, file }: Editor, name: string, extension: string): string {
  const stem = tableStem(report?.data.file ?? file ?? '');
  return `${stem}-${name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')}.${extension}`;
}

import { useMemo } from 'preact/hooks';
import type { Config } from '../../src/core/config/schema';
import type { Json } from '../../src/core/problem';
import type { Report } from '../../src/core/report/report';
import { useEditor } from '../components/context';
import { optionsOf, Select } from '../components/select';
import { TableCard } from '../components/table';
import { typeEdits, usageEdits } from './column-edits';
import { columnsTable, DECIMALS, DELIMITER_NAMES, roleText, TYPES } from './reading-table';

const ENCODINGS = [
  'utf-8',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'utf-16le',
  'shift_jis',
  'gb18030',
  'euc-kr',
];

/** How the file was read. Each control writes its override to the config. */
export function DataTab({ report: { data }, config }: { report: Report; config?: Config }) {
  const { edit, post } = useEditor();
  return useMemo(() => {
    const { reading } = data;
    const override = (key: keyof Config['csv']) => (value: Json) => edit([{ path: ['csv', key], value }]);
    const control = (row: number, place: number) => {
      const column = reading.columns[row];
      if (!config || row < 0 || column.role === 'response' || column.role === 'validation') return undefined;
      const { name, type, role } = column;
      if (place === 1) {
        return (
          <Select
            label={`Type of ${name}`}
            value={type}
            options={TYPES}
            onChange={(to) => edit(typeEdits(config, column, to))}
          />
        );
      }
      if (place !== 3) return undefined;
      return (
        <label class="check">
          <input
            type="checkbox"
            aria-label={`Use ${name} as a feature`}
            checked={role === 'feature'}
            disabled={role === 'feature' && data.features.length === 1}
            onChange={({ currentTarget }) => edit(usageEdits(config, data, name, currentTarget.checked))}
          />
          {roleText(column)}
        </label>
      );
    };
    return (
      <>
        <div class="fields">
          <Select<string>
            labelled
            label="Delimiter"
            value={reading.delimiter}
            options={DELIMITER_NAMES}
            onChange={override('delimiter')}
          />
          <Select
            labelled
            label="Decimal mark"
            value={reading.decimal}
            options={DECIMALS}
            onChange={override('decimal')}
          />
          <Select
            labelled
            label="Encoding"
            value={reading.encoding}
            options={optionsOf([...new Set([...ENCODINGS, reading.encoding])])}
            onChange={override('encoding')}
          />
          <label class="field">
            <span>Header line (0 for none)</span>
            <input
              type="number"
              required
              min={0}
              value={reading.headerLine}
              onChange={({ currentTarget }) =>
                currentTarget.reportValidity() && override('headerLine')(currentTarget.valueAsNumber)
              }
            />
          </label>
          <button
            class="button secondary"
            onClick={() => post({ type: 'reveal', place: { file: 'config', path: [] } })}
          >
            Open config
          </button>
        </div>
        <TableCard table={columnsTable(data)} cell={control} />
      </>
    );
  }, [data, config]);
}

import type { Config } from '../../src/core/config/schema';
import type { Exploration } from '../../src/core/explore/exploration';
import type { Json } from '../../src/core/problem';
import { fileKindOf, hasLines, lineWord } from '../../src/core/table/file-kind';
import { counted, countText } from '../../src/core/text/wording';
import { useEditor } from '../components/context';
import { optionsOf, Select } from '../components/select';
import { useExploring } from './context';
import { DECIMALS, DELIMITER_NAMES } from './reading-names';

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
export function ReadingForm({ exploration }: { exploration: Exploration }) {
  const { reading, sheets = [], rowsRead, rowsShown, omitted } = exploration;
  const { edit, post, file = '' } = useEditor();
  const isFitted = !useExploring().start;
  const override = (key: keyof Config['csv']) => (value: Json) => edit([{ path: ['csv', key], value }]);
  return (
    <div class="fields">
      {reading.sheet !== undefined && (
        <Select
          labelled
          label="Sheet"
          value={reading.sheet}
          options={optionsOf([...new Set([...sheets, reading.sheet])])}
          onChange={(value) => edit([{ path: ['sheet'], value }])}
        />
      )}
      {hasLines(file) && (
        <Select<string>
          labelled
          label="Delimiter"
          value={reading.delimiter}
          options={DELIMITER_NAMES}
          onChange={override('delimiter')}
        />
      )}
      <Select labelled label="Decimal mark" value={reading.decimal} options={DECIMALS} onChange={override('decimal')} />
      {hasLines(file) && (
        <Select
          labelled
          label="Encoding"
          value={reading.encoding}
          options={optionsOf([...new Set([...ENCODINGS, reading.encoding])])}
          onChange={override('encoding')}
        />
      )}
      {fileKindOf(file) !== 'parquet' && (
        <label class="field">
          <span>Header {lineWord(file)} (0 for none)</span>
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
      )}
      {isFitted && (
        <button class="button secondary" onClick={() => post({ type: 'reveal', place: { file: 'config', path: [] } })}>
          Open config
        </button>
      )}
      <p class="note">
        {counted(rowsRead, 'row')} read, {countText(rowsShown + omitted.test)} used.
      </p>
    </div>
  );
}

import { expect, test } from 'vitest';
import { asText } from '../../../src/core/export/spreadsheet';

test.each([
  '=1+1',
  '+A1',
  '-A1',
  '@SUM(A1)',
  '-2+3',
  "-1+cmd|' /C calc'!A0",
  ' =1',
  '\t=1',
  '\r=1',
  '＝1',
  '+1-555-0100',
])('a spreadsheet would run %j, so it becomes text', (cell) => expect(asText(cell)).toBe(`'${cell}`));

test.each([
  '-5',
  '-0.25',
  '-,5',
  '-1.234,50',
  '+3',
  '-1e-9',
  '-5%',
  '-$1,200',
  '-12 €',
  ' -7',
  '-',
  '+',
  '',
  'a=b',
  "'=1",
])('%j stays as it is', (cell) => expect(asText(cell)).toBe(cell));

import { expect, it, vi } from 'vitest';
import { exportResult } from '../../../src/editor/export/export';

vi.mock('vscode', () => ({ ViewColumn: {}, window: { showQuickPick: async ([first]) => first } }));
vi.mock('../../../src/editor/export/save', () => ({ askWhere: async (_, suggestion) => suggestion }));

it("asks for a report that names the table's own config", async () => {
  const config = { path: '/w/a.classify.json', text: '{"response": "y"}' };
  const result = { report: { models: [{ status: 'ok' }] }, job: { data: { path: '/w/a.csv' } }, config };
  const fit = { subject: { data: '/w/a.csv' }, upToDate: async () => result };
  const call = vi.fn().mockRejectedValue(new Error('asked'));
  await expect(exportResult({ engine: { call } }, { fit }, 'html')).rejects.toThrow('asked');
  expect(call.mock.lastCall[1]).toMatchObject({ configPath: config.path, configText: config.text });
});

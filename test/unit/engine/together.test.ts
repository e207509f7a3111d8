import { describe, expect, it } from 'vitest';
import { foldsOf, innerFolds, rankingFolds } from '../../../src/core/resample/folds';
import { csvOf, noise, noteOf, planOf, problemOf } from '../table/tables';
import { analysed, dice, times } from './analysed';

/** Whether rows with the same key always have the same fold. */
const keepsWhole = ({ of }, keyOf) =>
  new Set(Array.from(of, (fold, i) => `${keyOf(i)} ${fold}`)).size === new Set(times(of.length, keyOf)).size;
const countsBy = ({ of, count }, passes = (_row) => true) =>
  times(count, (fold) => of.filter((own, row) => own === fold && passes(row)).length);

const patient = (i) => 100 + (i % 60);
const VISITS = csvOf(300, { patient_id: patient, x: noise });

describe('the rows of a subject', () => {
  it.each([
    {},
    { validation: { method: 'cv', folds: 10 } },
    { validation: { method: 'cv', folds: 1000 } },
    { validation: { method: 'holdout' } },
    { exclude: ['patient_id'] },
    { features: ['x'] },
  ])('share a fold under %j, also for tuning and for AUC', async (settings) => {
    const plan = await planOf(VISITS, settings);
    const folds = foldsOf(plan);
    for (const some of [folds, innerFolds(plan, plan.rows), rankingFolds(plan, folds)]) {
      expect(keepsWhole(some, patient)).toBe(true);
      expect(new Set(some.of).size).toBeGreaterThan(1);
    }
  });

  it('are parted when the config says so', async () => {
    expect(keepsWhole(foldsOf(await planOf(VISITS, { validation: { keepTogether: false } })), patient)).toBe(false);
  });

  it('get a warning under a method that parts them', async () => {
    const notes = await Promise.all(
      [{ method: 'loo' }, { method: 'time' }, { method: 'groups', column: 'patient_id' }].map(async (validation) =>
        noteOf(await planOf(VISITS, { validation }), 'subjects'),
      ),
    );
    expect(notes.map((note) => note?.message.slice(0, 23))).toEqual([
      ...times(2, () => '60 values of patient_id'),
      undefined,
    ]);
  });

  it('teach nothing when classes are by coin', async () => {
    const { normal, uniform } = dice(5);
    const people = times(60, () => ({ a: normal(), b: normal(), y: +(uniform() < 0.5) }));
    const column = (name, spread) => times(480, (i) => people[i % 60][name] + spread * normal());
    const table = { patient_id: times(480, patient), a: column('a', 0.01), b: column('b', 0.01), y: column('y', 0) };
    const whole = await analysed(table, { models: ['knn'] });
    const parted = await analysed(table, { models: ['knn'], validation: { keepTogether: false } });
    expect(whole.report.validation.keptTogether).toBe('rows of each patient_id kept together');
    expect(whole.model.metrics.roc_auc).toBeLessThan(0.7);
    expect(parted.model.metrics.roc_auc).toBeGreaterThan(0.95);
  });
});

describe('groups', () => {
  const groupsOf = async (columns, settings = {}) =>
    (await planOf(csvOf(300, { x: noise, ...columns }), settings)).validation.together?.groups;

  it('are single rows where the subject is missing, or a placeholder', async () => {
    expect(await groupsOf({ patient_id: (i) => (i < 100 ? 100 + (i >> 2) : '') })).toBe(25 + 200);
    expect(await groupsOf({ patient_id: (i) => (i < 100 ? `P${i >> 2}` : 'guest') })).toBe(25 + 200);
  });

  it('join through two subject columns, and through copies', async () => {
    expect(await groupsOf({ patient_id: (i) => 100 + (i >> 1), household_id: (i) => 100 + Math.floor(i / 3) })).toBe(
      50,
    );
    const copied = (step) => (i) => noise(step * (i % 150));
    expect(
      await groupsOf({ patient_id: (i) => 100 + Math.floor(i / 5), x: copied(1), z: copied(3), w: copied(7) }),
    ).toBe(30);
  });

  it('follow the first of two columns that cross, with a warning', async () => {
    const plan = await planOf(csvOf(300, { patient_id: patient, session_id: (i) => 100 + (i % 23), x: noise }));
    expect(plan.validation.together.groups).toBe(60);
    expect(noteOf(plan, 'subjects')).toMatchObject({
      severity: 'warning',
      fixes: [{ edits: [{ value: 'session_id' }] }],
    });
  });

  it('are given up, or refused if named, when a class lies in one', async () => {
    const text = csvOf(300, { patient_id: patient, x: noise, y: (i) => (i % 60 ? 'a' : 'b') });
    const plan = await planOf(text);
    expect([plan.validation.together, noteOf(plan, 'subjects').severity]).toEqual([undefined, 'warning']);
    const named = planOf(text, { validation: { keepTogether: 'patient_id' } });
    expect((await problemOf(named)).message).toContain('a whole class would lie in one group');
  });

  it('can be named, and are then no feature', async () => {
    const plan = await planOf(csvOf(300, { site: (i) => 'NESWC'[i % 5], x: noise }), {
      validation: { keepTogether: 'Site' },
    });
    expect([countsBy(foldsOf(plan)), plan.features.length]).toEqual([times(5, () => 60), 1]);
  });

  it('of uneven size leave the folds even, also in a rare class', async () => {
    const isRare = (i) => i % 25 === 0;
    const text = csvOf(1000, {
      patient_id: (i) => `P${Math.floor(Math.sqrt(10 * i))}`,
      x: noise,
      y: (i) => +isRare(i),
    });
    const folds = foldsOf(await planOf(text));
    expect(countsBy(folds, isRare)).toEqual(times(10, () => 4));
    for (const size of countsBy(folds)) expect(Math.abs(size - 100)).toBeLessThanOrEqual(5);
    const held = foldsOf(await planOf(text, { validation: { method: 'holdout' } }));
    expect(Math.abs(countsBy(held)[0] - 250)).toBeLessThanOrEqual(25);
    expect(Math.abs(countsBy(held, isRare)[0] - 10)).toBeLessThanOrEqual(1);
  });
});

describe('copies', () => {
  const copied = (step) => (i) => noise(step * (i % 80));
  // Rows 80 on repeat the features of the first 40, and the last ten of them have the other class.
  const text = csvOf(120, { x: copied(1), z: copied(3), w: copied(7), y: (i) => (i + +(i >= 110)) % 2 });

  it('share a fold with every row of the same features, and the note says so', async () => {
    const plan = await planOf(text);
    expect(keepsWhole(foldsOf(plan), (i) => i % 80)).toBe(true);
    expect(noteOf(plan, 'duplicates')).toMatchObject({
      severity: 'info',
      message: expect.stringMatching(/^30 rows.*share a fold/),
    });
  });

  it.each([{ keepTogether: false }, { method: 'loo' }, { method: 'time' }])(
    'get a warning under %j',
    async (validation) => {
      expect(noteOf(await planOf(text, { validation }), 'duplicates').severity).toBe('warning');
    },
  );
});

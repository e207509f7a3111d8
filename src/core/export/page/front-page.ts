import { isModelName, nameInSentence } from '../../models/identity';
import type { Plan } from '../../plan/plan';
import { beatsChance } from '../../report/build/choice';
import type { FrontPage } from '../../report/front-page';
import { classLabel } from '../../report/glossary';
import type { Snapshot } from '../../report/questions';
import { leadingModel } from '../../report/ranking';
import type { FittedReport, Report } from '../../report/report';
import { fittedModels, targetText } from '../../report/verdict';
import type { Checkpoint } from '../../task-context';
import { percent } from '../../text/format';
import { counted, countText, listed, shortened } from '../../text/wording';
import { answerOf } from './answer';
import { caveatsOf } from './caveats';
import { driversOf } from './drivers';

function rowsText({ data }: Report): string {
  const { response, classes, classCounts, positive, rowsUsed, filter } = data;
  const where = filter ? ` where ${shortened(filter.formula)}` : '';
  const rows = `${counted(rowsUsed, 'row')}${where}`;
  if (positive === null) {
    const sizes = classes.map((label, k) => ({ label, rows: classCounts[k] })).sort((a, b) => b.rows - a.rows);
    const names = sizes.map(({ label, rows: own }) => `${classLabel(data, label)} (${countText(own)})`);
    return `In the ${rows}, ${shortened(response)} takes ${classes.length} values: ${listed(names, 3)}.`;
  }
  const cases = classCounts[classes.indexOf(positive)];
  return `Of the ${rows}, ${countText(cases)} (${percent(cases / rowsUsed)}) have ${targetText({ ...data, response: shortened(response) })}.`;
}

function modelText(report: Report, model: FittedReport): string {
  const { features } = report.data;
  const from =
    features.length > 3 ? counted(features.length, 'column') : listed(features.map(({ name }) => shortened(name)));
  const name = isModelName(model.name)
    ? nameInSentence(model.name).replace(/^the /, 'a ')
    : `“${shortened(model.name)}”`;
  const tried = fittedModels(report).length;
  const which =
    tried < 2 ? '' : `, the ${report.choice?.model ? 'one suggested' : 'top scorer'} of ${tried} methods tried`;
  return `A model predicts it from ${from}, using ${name}${which}.`;
}

/** Spells out those of these columns that are derived. */
function meaningText({ data }: Report, names: string[]): string | undefined {
  const shown = names.map(shortened);
  const phrases = data.reading.columns.flatMap(({ name, formula }) =>
    formula && formula !== name && shown.includes(shortened(name))
      ? `${shortened(name)} stands for ${shortened(formula)}`
      : [],
  );
  return phrases.length > 0 ? `Here ${listed(phrases)}.` : undefined;
}

export function frontPage(plan: Plan, report: Report, views: Snapshot['views'], checkpoint: Checkpoint): FrontPage {
  const { response } = report.data;
  const model = leadingModel(report)!;
  const hasSkill = model.metrics.roc_auc !== null && beatsChance(model, fittedModels(report).length);
  const view = views.find((one) => one.model === model.name)!;
  const { drivers, driversText } = hasSkill
    ? driversOf(plan, report, view, checkpoint)
    : { drivers: [], driversText: 'No column is named here, since any pattern that the model found may be chance.' };
  return {
    question: `Can we predict ${shortened(response)}?`,
    setting: [meaningText(report, [response]), rowsText(report), modelText(report, model)].filter(Boolean).join(' '),
    answer: answerOf(report, model, hasSkill),
    drivers,
    driversText: [
      driversText,
      meaningText(
        report,
        drivers.map(({ feature }) => feature),
      ),
    ]
      .filter(Boolean)
      .join(' '),
    caveats: caveatsOf(report, model, hasSkill, drivers.length > 0),
  };
}

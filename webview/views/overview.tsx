import { useState } from 'preact/hooks';
import { thresholdText } from '../../src/core/report/format';
import { ruleText } from '../../src/core/report/glossary';
import type { FittedReport, Report } from '../../src/core/report/report';
import { modelTitle, verdict } from '../../src/core/report/verdict';
import { cellLabel, confusionChart } from '../charts/confusion';
import { curveChart, ROC } from '../charts/curves';
import type { MatrixCell } from '../rows-table';
import { nearestThreshold } from '../threshold';
import { Figure } from './figure';
import type { Slider } from './header';
import { moveFocus } from './keys';
import type { Pick } from './live-view';
import { Notes, Notice } from './notice';
import { RegionsFigure, type AxisChoice } from './regions-figure';

/** Past this many classes the cells are too small to be buttons. The Rows tab's lists reach them all. */
const MOST_BUTTON_CLASSES = 9;

interface Matrix {
  report: Report;
  model: FittedReport;
  cell?: MatrixCell;
  showRows(cell: MatrixCell): void;
}

function CellButtons({ report, model, cell, showRows }: Matrix) {
  const { classes } = report.data;
  const size = classes.length;
  const [focused, setFocused] = useState(0);
  const steps = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: size, ArrowUp: -size };
  return (
    <div class="cells" role="group" aria-label="List a cell’s rows" onKeyDown={(event) => moveFocus(event, steps)}>
      {model.confusion.map((row, truth) => (
        <div>
          {row.map((rows, predicted) => (
            <button
              aria-label={cellLabel(classes, truth, predicted, rows)}
              title={`${cellLabel(classes, truth, predicted, rows)}. Click to list them.`}
              aria-current={cell?.truth === truth && cell.predicted === predicted}
              tabIndex={truth * size + predicted === focused % size ** 2 ? 0 : -1}
              onFocus={() => setFocused(truth * size + predicted)}
              onClick={() => showRows({ truth, predicted })}
            />
          ))}
        </div>
      ))}
    </div>
  );
}

/** The verdict, and what sets this fit apart from a plain one. */
export function Verdict({ report, model }: { report: Report; model: FittedReport }) {
  const { thresholdRule } = report;
  return (
    <div>
      <p class="verdict">
        {verdict(report, model)} {model.variant && <span class="variant">{modelTitle(model)}</span>}
      </p>
      {thresholdRule && model.threshold !== null && (
        <p class="muted">
          The threshold, {thresholdText(model.threshold)}, is tuned within the training rows for{' '}
          {ruleText(thresholdRule)}.
        </p>
      )}
    </div>
  );
}

export function Overview({ slider, axes, setAxes, ...matrix }: Matrix & AxisChoice & { slider?: Slider }) {
  const { report, model, showRows } = matrix;
  const better = model.betterThreshold;
  const pickCell = ({ x, y }: Pick) => {
    const [truth, predicted] = [y, x].map(Math.round);
    if (model.confusion[truth]?.[predicted] !== undefined) showRows({ truth, predicted });
  };
  const pickThreshold = ({ x, y }: Pick) => slider?.release(nearestThreshold(report, model, x, y) ?? slider.value);
  return (
    <section class="overview" aria-label="Overview">
      <Verdict report={report} model={model} />
      {better && <Notice kind="warning" problem={{ message: better.message, fixes: [better.fix] }} />}
      <Notes notes={report.notes} />
      <div class={report.data.classes.length > MOST_BUTTON_CLASSES ? 'trio many' : 'trio'}>
        <Figure
          chart={confusionChart(report, model)}
          overlay={report.data.classes.length <= MOST_BUTTON_CLASSES && <CellButtons {...matrix} />}
          onPick={pickCell}
        />
        <Figure chart={curveChart(ROC, report, model)} onPick={slider && pickThreshold} />
        <RegionsFigure report={report} model={model} axes={axes} setAxes={setAxes} />
      </div>
    </section>
  );
}

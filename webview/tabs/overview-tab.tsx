import { useState } from 'preact/hooks';
import type { Note } from '../../src/core/problem';
import type { FittedReport, Report } from '../../src/core/report/report';
import { notesBeside } from '../../src/core/report/verdict';
import { cellLabel, confusionChart } from '../charts/confusion';
import { curveChart, ROC } from '../charts/curves';
import { ChangeLine } from '../components/change-line';
import { Figure } from '../components/figure';
import { moveFocus } from '../components/keys';
import type { ChartClick } from '../components/live-view';
import { Notes } from '../components/notice';
import type { Slider } from '../components/threshold-control';
import { Verdict } from '../components/verdict';
import { nearestThreshold } from '../state/threshold';
import { RegionsFigure, type RegionsState } from './regions-figure';
import type { ClassPair } from './rows-table';

/** Past this many classes the cells are too small to be buttons. The Rows tab's lists reach them all. */
const MOST_BUTTON_CLASSES = 9;
/** From this many classes, the matrix needs a larger card. */
const MANY_CLASSES = 4;

interface MatrixProps {
  report: Report;
  model: FittedReport;
  showRows(cell: ClassPair): void;
}

function CellButtons({ report, model, showRows }: MatrixProps) {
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

/** The offer of a better threshold explains a poor accuracy, so it goes ahead of the baseline's warning. */
function notesWithOffer(report: Report, model: FittedReport): Note[] {
  const notes = notesBeside(report, model);
  if (!model.betterThreshold) return notes;
  const { message, fix } = model.betterThreshold;
  const isBaseline = ({ code }: Note) => code === 'baseline';
  const offer: Note = { code: 'threshold', severity: 'warning', message, fixes: [fix] };
  return [...notes.filter((note) => !isBaseline(note)), offer, ...notes.filter(isBaseline)];
}

export function Overview({ slider, regions, ...matrix }: MatrixProps & { slider?: Slider; regions: RegionsState }) {
  const { report, model, showRows } = matrix;
  const { classes } = report.data;
  const pickCell = ({ x, y }: ChartClick) => {
    const [truth, predicted] = [y, x].map(Math.round);
    if (model.confusion[truth]?.[predicted] !== undefined) showRows({ truth, predicted });
  };
  const pickThreshold = ({ x, y }: ChartClick) =>
    slider?.release(nearestThreshold(report, model, x, y) ?? slider.value);
  return (
    <>
      <section class="lead">
        <Verdict report={report} model={model} />
        <ChangeLine report={report} name={model.name} />
        <Notes notes={notesWithOffer(report, model)} />
      </section>
      <div class={classes.length >= MANY_CLASSES ? 'first-charts many' : 'first-charts'}>
        <Figure
          fill
          chart={confusionChart(report, model)}
          overlay={classes.length <= MOST_BUTTON_CLASSES && <CellButtons {...matrix} />}
          onPick={pickCell}
        />
        <Figure fill chart={curveChart(ROC, report, model)} onPick={slider && pickThreshold} />
        <RegionsFigure report={report} model={model} regions={regions} />
      </div>
    </>
  );
}

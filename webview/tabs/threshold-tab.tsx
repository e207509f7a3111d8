import type { FittedReport, Report } from '../../src/core/report/report';
import { calibrationChart } from '../charts/calibration';
import { curveChart, GAINS, PRECISION_RECALL } from '../charts/curves';
import { errorChart } from '../charts/error-curves';
import { Figure } from '../components/figure';
import type { ChartClick } from '../components/live-view';
import type { Slider } from '../components/threshold-control';
import { Verdict } from '../components/verdict';
import { RuleForm } from './rule-form';
import { SharePicker } from './share-picker';

interface Props {
  report: Report;
  model: FittedReport;
  slider?: Slider;
}

export function ThresholdCharts({ report, model, slider }: Props) {
  const pick = ({ x }: ChartClick) => slider?.release(Math.min(100, Math.max(0, Math.round(x * 100))) / 100);
  return (
    <div class="pair">
      {model.sweep && <Figure chart={errorChart(report, model, model.sweep)} onPick={slider && pick} />}
      <Figure
        chart={curveChart(GAINS, report, model)}
        overlay={slider && <SharePicker report={report} model={model} />}
      />
      <Figure chart={curveChart(PRECISION_RECALL, report, model)} />
      <Figure chart={calibrationChart(report, model)} />
    </div>
  );
}

export function ThresholdTab({ report, model, slider }: Props) {
  return (
    <>
      <Verdict report={report} model={model} />
      {slider ? (
        <RuleForm report={report} slider={slider} />
      ) : (
        <p class="muted">With more than two classes there is no threshold: each row gets its likeliest class.</p>
      )}
      <ThresholdCharts report={report} model={model} slider={slider} />
    </>
  );
}

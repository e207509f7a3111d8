import { useContext, useMemo, useState } from 'preact/hooks';
import type { ModelId } from '../../src/core/models/identity';
import { className } from '../../src/core/report/glossary';
import { ranked } from '../../src/core/report/ranking';
import type { Report } from '../../src/core/report/report';
import { fittedModels } from '../../src/core/report/verdict';
import { overlayChart, PRECISION_RECALL, ROC } from '../charts/curves';
import { modelSeries } from '../charts/theme';
import { Figure } from '../components/figure';
import { Select } from '../components/select';
import { ThemeContext } from '../components/use-theme';

/** Every model's curves, under one legend. Pointing at a model there singles it out, and a click keeps it so. */
export function ComparedCurves({ report }: { report: Report }) {
  const { classes, positive } = report.data;
  const [chosen, setChosen] = useState<string>();
  const [kept, setKept] = useState<ModelId[]>([]);
  const [pointed, setPointed] = useState<ModelId>();
  const hardest = fittedModels(report)[0]
    .curves.toSorted((a, b) => (a.auc ?? 1) - (b.auc ?? 1))
    .at(0);
  const label = positive ?? classes.find((one) => one === chosen) ?? hardest?.class ?? classes[0];
  const bestFirst = ranked(report, 'roc_auc');
  const models = bestFirst.map(({ name }) => name);
  const singled = models.filter((name) => name === pointed || kept.includes(name));
  const charts = useMemo(
    () => [ROC, PRECISION_RECALL].map((kind) => overlayChart(kind, report, label, singled)),
    [report, label, singled.join()],
  );
  const { names, colors, dashes } = modelSeries(bestFirst, useContext(ThemeContext)!);
  const options = classes.map((one) => [one, className(report.data, one)] as const);
  const toggle = (name: ModelId) => {
    setKept(kept.includes(name) ? kept.filter((other) => other !== name) : [...kept, name]);
    setPointed(undefined);
  };
  return (
    <>
      <div class="section-head">
        <h2>Curves, on the same rows</h2>
        {positive === null && (
          <Select label="Class for the curves" value={label} options={options} onChange={setChosen} />
        )}
      </div>
      <div class="legend" role="group" aria-label="Single out models" onMouseLeave={() => setPointed(undefined)}>
        {models.map((name, k) => (
          <button
            key={name}
            class={singled.length > 0 && !singled.includes(name) ? 'faint' : undefined}
            title={`Single out ${names[k]}`}
            aria-pressed={kept.includes(name)}
            onMouseEnter={() => setPointed(name)}
            onClick={() => toggle(name)}
          >
            <svg aria-hidden="true">
              <line x2="100%" y1="50%" y2="50%" stroke={colors[k]} stroke-dasharray={dashes![k].join()} />
            </svg>
            {names[k]}
          </button>
        ))}
      </div>
      <div class="pair">
        {charts.map((chart) => (
          <Figure chart={chart} />
        ))}
      </div>
    </>
  );
}

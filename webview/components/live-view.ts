import embed, { type EmbedOptions, type Result } from 'vega-embed';
import type { Spec } from '../charts/chart';

/** These make Vega work under a policy with no eval and no inline styles. */
export const EMBED_OPTIONS: EmbedOptions = {
  mode: 'vega-lite',
  renderer: 'svg',
  ast: true,
  actions: false,
  defaultStyle: false,
  tooltip: { disableDefaultStyle: true },
};

/** A click on a chart: where, in the units of its axes, and on which row of its data. */
export interface ChartClick {
  x: number;
  y: number;
  datum?: Record<string, unknown>;
}

function sameRows(a: object[], b: object[]): boolean {
  return a.length === b.length && a.every((row, i) => row === b[i] || JSON.stringify(row) === JSON.stringify(b[i]));
}

/** Keeps one Vega view for as long as only its data change: compiling a spec costs far more than redrawing it. */
export class LiveView {
  private result?: Result;
  private shape = '';
  private datasets: Spec['datasets'] = {};
  private wanted?: () => Spec;
  private drawing = false;
  private closed = false;

  /** `frame` holds `canvas` and any overlay, which finds the plotting area in its `--plot-*` properties. */
  constructor(
    private readonly frame: HTMLElement,
    private readonly canvas: HTMLElement,
    private readonly on: { pick(pick: ChartClick): void; failure(message: string | undefined): void },
  ) {}

  /** Of the specs that come during a drawing, only the last is drawn. */
  async show(spec: () => Spec): Promise<void> {
    this.wanted = spec;
    if (this.drawing) return;
    this.drawing = true;
    this.frame.ariaBusy = 'true';
    while (this.wanted && !this.closed) {
      const next = this.wanted;
      this.wanted = undefined;
      try {
        await this.draw(next());
        this.on.failure(undefined);
      } catch (error) {
        this.shape = '';
        this.on.failure((error as Error).message);
      }
    }
    this.drawing = false;
    this.frame.ariaBusy = 'false';
    if (this.closed) this.close();
  }

  close(): void {
    this.closed = true;
    this.result?.finalize();
  }

  private async draw(spec: Spec): Promise<void> {
    const shape = JSON.stringify({ ...spec, datasets: Object.keys(spec.datasets) });
    const before = this.datasets;
    this.datasets = spec.datasets;
    if (this.result && shape === this.shape) {
      const { view } = this.result;
      const changed = Object.entries(spec.datasets).filter(([name, rows]) => !sameRows(rows, before[name]));
      if (!changed.length) return;
      for (const [name, rows] of changed) {
        // A row that is the very object that the view holds keeps its mark.
        const [held, wanted] = [new Set<object>(view.data(name)), new Set(rows)];
        const gone = [...held].filter((row) => !wanted.has(row));
        view.change(
          name,
          view
            .changeset()
            .remove(gone)
            .insert(rows.filter((row) => !held.has(row))),
        );
      }
      await view.runAsync();
    } else {
      this.result?.finalize();
      this.result = await embed(this.canvas, spec, EMBED_OPTIONS);
      this.result.view.addEventListener('click', (event, item) => this.pick(event as MouseEvent, item?.datum));
      this.shape = shape;
    }
    for (const [side, pixels] of Object.entries(this.area()))
      this.frame.style.setProperty(`--plot-${side}`, `${pixels}px`);
  }

  private area() {
    const { view } = this.result!;
    const [x, y] = view.origin();
    const padding = view.padding() as { left: number; top: number };
    return { left: x + padding.left, top: y + padding.top, width: view.width(), height: view.height() };
  }

  private pick({ clientX, clientY }: MouseEvent, datum: ChartClick['datum']): void {
    const { view } = this.result!;
    const box = this.canvas.getBoundingClientRect();
    const { left, top, width, height } = this.area();
    const [x, y] = [clientX - box.left - left, clientY - box.top - top];
    const slack = 6;
    if (x < -slack || y < -slack || x > width + slack || y > height + slack) return;
    this.on.pick({ x: view.scale('x').invert(x), y: view.scale('y').invert(y), datum });
  }
}

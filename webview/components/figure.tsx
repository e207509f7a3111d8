import type { ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../charts/chart';
import { chartMenu } from './chart-files';
import { ChartModelContext, EditorContext } from './context';
import { LiveView, type ChartClick } from './live-view';
import { Menu } from './menu';
import { useLasting } from './use-lasting';
import { ThemeContext } from './use-theme';

interface Props {
  chart: Chart;
  /** The chart shows an answer that is being replaced. */
  busy?: boolean;
  controls?: ComponentChildren;
  /** Stands in for the title. */
  heading?: ComponentChildren;
  /** Laid over the plotting area. */
  overlay?: ComponentChildren;
  onPick?(pick: ChartClick): void;
  /** The chart takes whatever height its card is given. */
  fill?: boolean;
  /** One of several that share a caption. It keeps its own when it is saved. */
  uncaptioned?: boolean;
  /** Follows the caption. */
  children?: ComponentChildren;
}

/** While a sash is being dragged, charts wait for it to rest. */
const RESIZE_DELAY = 80;
/** A chart that is out of sight waits for the slider to rest. */
const UNSEEN_DELAY = 150;

export function Figure({ chart, busy, controls, heading, overlay, onPick, fill, uncaptioned, children }: Props) {
  const editor = useContext(EditorContext);
  const theme = useContext(ThemeContext)!;
  const model = useContext(ChartModelContext);
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const view = useRef<LiveView>();
  const unseen = useRef(false);
  const picker = useRef(onPick);
  picker.current = onPick;
  const outdated = useLasting(Boolean(busy));
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState<number>();
  const [failure, setFailure] = useState<string>();

  useLayoutEffect(() => {
    const element = frame.current!;
    view.current = new LiveView(element, canvas.current!, {
      pick: (pick) => picker.current?.(pick),
      failure: setFailure,
    });
    const measure = () => {
      setWidth(element.clientWidth);
      if (fill) setHeight(element.clientHeight);
    };
    let timer = 0;
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = window.setTimeout(measure, RESIZE_DELAY);
    });
    observer.observe(element);
    const sight = new IntersectionObserver((changes) => (unseen.current = !changes.at(-1)!.isIntersecting));
    sight.observe(element);
    measure();
    return () => {
      clearTimeout(timer);
      observer.disconnect();
      sight.disconnect();
      view.current?.close();
    };
  }, []);

  useLayoutEffect(() => {
    if (!width) return;
    const show = () => void view.current!.show(() => chart.spec({ theme, width, height }));
    if (!unseen.current) return show();
    frame.current!.ariaBusy = 'true';
    const timer = setTimeout(show, UNSEEN_DELAY);
    return () => clearTimeout(timer);
  }, [chart, theme, width, height]);

  return (
    <figure
      class={['card', fill && 'fill', outdated && 'stale'].filter(Boolean).join(' ')}
      data-chart={chart.name}
      aria-busy={busy || !width}
    >
      <div class="card-head">
        <h2>{heading ?? chart.title}</h2>
        {controls}
        {editor && <Menu icon label={`Save or copy: ${chart.title}`} items={chartMenu(editor, chart, theme, model)} />}
      </div>
      <div class={onPick ? 'plot pickable' : 'plot'} ref={frame}>
        <div role="img" aria-label={chart.title}>
          <div ref={canvas} aria-hidden="true" />
        </div>
        {overlay}
        {failure && <p role="alert">This chart could not be drawn: {failure}</p>}
      </div>
      {!uncaptioned && (
        <figcaption>
          {chart.caption}
          {children}
        </figcaption>
      )}
    </figure>
  );
}

/** Holds a chart's place until its answer comes, or says why there is none. */
export function Placeholder({
  name,
  title,
  error,
  children,
}: {
  name: string;
  title: string;
  error?: string;
  children?: ComponentChildren;
}) {
  return (
    <figure class="card" data-chart={name} aria-busy={error === undefined}>
      <div class="card-head">
        <h2>{title}</h2>
      </div>
      <div class="placeholder">{error ?? (children || 'Working…')}</div>
    </figure>
  );
}

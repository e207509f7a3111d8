/** Strokes on a grid of 16. A path of no length, with round caps, is a dot. */
const PATHS = {
  more: 'M3.5 8h0M8 8h0M12.5 8h0',
  down: 'M4.5 6.5 8 10l3.5-3.5',
  close: 'M4 4l8 8m0-8-8 8',
  swap: 'M3 5.5h10L10.5 3M13 10.5H3L5.5 13',
  info: 'M8 1.75a6.25 6.25 0 1 0 .01 0M8 7.5V11M8 5.2h0',
  warning: 'M8 2.2 14.3 13.5H1.7ZM8 6.5v3.2M8 11.6h0',
  error: 'M8 1.75a6.25 6.25 0 1 0 .01 0M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4',
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

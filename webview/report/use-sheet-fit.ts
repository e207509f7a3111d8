import { useLayoutEffect, useRef } from 'preact/hooks';

/** In the page's pixels, as `page.css` prints them: the width of A4 and the height of Letter, within the margins. */
const SHEET = { width: 900, height: 1200 };
const SMALLEST = 0.6;

/** Sets `--print-scale` on an element in `main`, to the largest at which its text fits one sheet. */
export function useSheetFit() {
  const ref = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = ref.current!;
    const main = element.closest('main')!;
    main.style.width = `${SHEET.width}px`;
    let scale = 1.1;
    do element.style.setProperty('--scale', String((scale -= 0.02)));
    while (element.offsetHeight > SHEET.height && scale > SMALLEST);
    element.style.removeProperty('--scale');
    element.style.setProperty('--print-scale', String(scale));
    main.style.removeProperty('width');
  }, []);
  return ref;
}

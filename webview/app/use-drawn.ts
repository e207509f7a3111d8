import { useLayoutEffect } from 'preact/hooks';
import type { Report } from '../../src/core/report/report';

/** Calls `onDrawn` once for each report, as soon as no chart of the first screen is busy. */
export function useDrawn(report: Report | undefined, onDrawn: () => void): void {
  useLayoutEffect(() => {
    if (!report) return;
    const check = () => {
      if (document.querySelector('.overview [aria-busy="true"]')) return;
      observer.disconnect();
      requestAnimationFrame(onDrawn);
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
    check();
    return () => observer.disconnect();
  }, [report]);
}

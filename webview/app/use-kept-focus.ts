import { useLayoutEffect } from 'preact/hooks';
import { TAB_PANEL } from './tabs';

/**
 * A fix takes its own button away, as does a cell that opens another tab. The browser then drops the focus, and the next
 * Tab would leave the panel. This hands it to the open tab instead.
 */
export function useKeptFocus(): void {
  useLayoutEffect(() => {
    let focused: Element | undefined;
    const remember = ({ target }: FocusEvent) => (focused = target as Element);
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = undefined;
      if (document.hasFocus() && document.activeElement === document.body) {
        (document.getElementById(TAB_PANEL) ?? document.querySelector('main'))?.focus({ preventScroll: true });
      }
    });
    document.addEventListener('focusin', remember);
    observer.observe(document.body, { subtree: true, childList: true });
    return () => {
      document.removeEventListener('focusin', remember);
      observer.disconnect();
    };
  }, []);
}

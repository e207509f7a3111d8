import { createContext } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Theme } from '../charts/theme';

export function readTheme(): Theme {
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const has = (name: string) => document.body.classList.contains(`vscode-${name}`);
  return {
    ink: color,
    paper: backgroundColor,
    font: fontFamily,
    dark: has('dark') || (has('high-contrast') && !has('high-contrast-light')),
    highContrast: has('high-contrast') || has('high-contrast-light'),
  };
}

export const ThemeContext = createContext<Theme | undefined>(undefined);

/** The editor changes its theme by rewriting the root's variables and the body's class. */
export function useLiveTheme(): Theme {
  const [theme, setTheme] = useState(readTheme);
  useLayoutEffect(() => {
    const observer = new MutationObserver(() => setTheme(readTheme()));
    observer.observe(document.documentElement, { attributeFilter: ['style'] });
    observer.observe(document.body, { attributeFilter: ['class'] });
    return () => observer.disconnect();
  }, []);
  return theme;
}

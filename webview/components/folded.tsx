import type { ComponentChildren } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { PaperContext } from './context';

/** Builds its content only while it is open. On paper, the content stands alone. */
export function Folded({ title, children }: { title: string; children(): ComponentChildren }) {
  const [open, setOpen] = useState(false);
  if (useContext(PaperContext)) return <>{children()}</>;
  return (
    <details class="folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children()}
    </details>
  );
}

import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

/** Builds its content only while it is open. */
export function Folded({ title, children }: { title: string; children(): ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="folded" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children()}
    </details>
  );
}

import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';
import { moveFocus } from './keys';

export interface MenuItem {
  label: ComponentChildren;
  run(): unknown;
  /** Has a line above it. */
  apart?: boolean;
}

interface Props {
  label: string;
  items: MenuItem[];
  /** The button shows three dots, and the label only names it. */
  icon?: boolean;
  secondary?: boolean;
  /** What the button shows in place of the label. */
  face?: ComponentChildren;
  /** Stands above the items. */
  heading?: ComponentChildren;
}

export function Menu({ label, items, icon, secondary, face = label, heading }: Props) {
  const [open, setOpen] = useState(false);
  const headingId = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.querySelector('button')?.focus(), [open]);

  const close = () => {
    opener.current?.focus();
    setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') close();
    else moveFocus(event, { ArrowDown: 1, ArrowUp: -1 });
  };
  const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent) => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null)) setOpen(false);
  };

  return (
    <div class="menu" onFocusOut={onFocusOut}>
      <button
        ref={opener}
        class={icon ? 'icon-button' : secondary ? 'button secondary' : 'button'}
        aria-haspopup="menu"
        aria-expanded={open}
        aria-label={icon ? label : undefined}
        title={icon ? label : undefined}
        onClick={() => setOpen(!open)}
      >
        {!icon && face}
        <Icon name={icon ? 'more' : 'down'} />
      </button>
      {open && (
        <div
          ref={list}
          tabIndex={-1}
          role="menu"
          aria-label={label}
          aria-describedby={heading ? headingId : undefined}
          onKeyDown={onKeyDown}
        >
          {heading && (
            <div id={headingId} aria-hidden="true">
              {heading}
            </div>
          )}
          {items.map(({ label, run, apart }) => (
            <>
              {apart && <hr />}
              <button
                role="menuitem"
                tabIndex={-1}
                onPointerMove={({ currentTarget }) => currentTarget.focus()}
                onClick={() => {
                  close();
                  run();
                }}
              >
                {label}
              </button>
            </>
          ))}
        </div>
      )}
    </div>
  );
}

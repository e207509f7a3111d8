import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icon';
import { moveFocus } from './keys';

export interface MenuItem {
  label: string;
  run(): unknown;
  /** Has a line above it. */
  apart?: boolean;
}

/** With `icon`, the button shows three dots and the label only names it. */
export function Menu({ label, items, icon }: { label: string; items: MenuItem[]; icon?: boolean }) {
  const [open, setOpen] = useState(false);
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
        class={icon ? 'icon-button' : 'button'}
        aria-haspopup="menu"
        aria-expanded={open}
        aria-label={icon ? label : undefined}
        title={icon ? label : undefined}
        onClick={() => setOpen(!open)}
      >
        {!icon && label}
        <Icon name={icon ? 'more' : 'down'} />
      </button>
      {open && (
        <div ref={list} role="menu" aria-label={label} onKeyDown={onKeyDown}>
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

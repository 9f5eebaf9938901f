import { Check, type IconNode } from 'lucide';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../../common/icon.tsx';
import { Store, useStore } from '../../common/store.ts';
import { attempt } from './messages.ts';

const MARGIN_PX = 6;

export interface MenuItem {
  label: string;
  icon?: IconNode;
  /** A shortcut, shown at the right. */
  keys?: string;
  hint?: string;
  checked?: boolean;
  disabled?: boolean;
  run: () => unknown;
}

export interface MenuColumn {
  title?: string;
  items: MenuItem[];
}

interface OpenMenu {
  x: number;
  y: number;
  columns: MenuColumn[];
  opener: Element | null;
}

const menu = new Store<OpenMenu | null>(null);

/** Under an element, or at a point of the window. */
export function openMenu(at: Element | { x: number; y: number }, columns: MenuColumn[]): void {
  const { x, y } =
    at instanceof Element ? { x: at.getBoundingClientRect().left, y: at.getBoundingClientRect().bottom + 2 } : at;
  menu.set({ x, y, columns, opener: document.activeElement });
}

function close(): void {
  const opener = menu.get()?.opener;
  menu.set(null);
  if (opener instanceof HTMLElement) opener.focus();
}

/** Arrows move, and a letter goes to the next item that begins with it. */
function steer(event: KeyboardEvent, items: HTMLElement[]): void {
  event.stopPropagation();
  if (event.key === 'Enter' || event.key === ' ') return;
  event.preventDefault();
  if (event.key === 'Escape' || event.key === 'Tab') {
    close();
    return;
  }
  const at = items.indexOf(document.activeElement as HTMLElement);
  const following = [...items.slice(at + 1), ...items.slice(0, at + 1)];
  const inOtherColumn = (item: HTMLElement): boolean => item.parentElement !== items[at]?.parentElement;
  const moves: Record<string, HTMLElement | undefined> = {
    ArrowDown: following[0],
    ArrowUp: following.at(-2),
    ArrowRight: following.find(inOtherColumn),
    ArrowLeft: following.findLast(inOtherColumn),
    Home: items[0],
    End: items.at(-1),
  };
  (moves[event.key] ?? following.find((item) => item.textContent[0]?.toLowerCase() === event.key))?.focus();
}

function Item({ label, icon, keys, hint, checked, disabled, run }: MenuItem): VNode {
  const role =
    checked === undefined
      ? { role: 'menuitem' as const }
      : { role: 'menuitemcheckbox' as const, 'aria-checked': checked };
  const picture = checked ? Check : icon;
  const choose = (): void => {
    close();
    attempt(run);
  };
  return (
    <button type="button" {...role} aria-label={label} title={hint} disabled={disabled} onClick={choose}>
      {picture ? <Icon of={picture} /> : <i class="icon" />}
      <span>{label}</span>
      {keys && <kbd>{keys}</kbd>}
    </button>
  );
}

function Popup({ x, y, columns }: OpenMenu): VNode {
  const element = useRef<HTMLDivElement>(null);
  const items = (): HTMLElement[] => [...(element.current?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];
  useLayoutEffect(() => {
    const popup = element.current;
    if (!popup) return;
    popup.style.left = `${Math.max(Math.min(x, innerWidth - popup.offsetWidth - MARGIN_PX), 0)}px`;
    popup.style.top = `${Math.max(Math.min(y, innerHeight - popup.offsetHeight - MARGIN_PX), 0)}px`;
    (items()[0] ?? popup).focus();
    const closeOutside = (event: Event): void => {
      if (!popup.contains(event.target as Node)) close();
    };
    addEventListener('pointerdown', closeOutside, true);
    return () => removeEventListener('pointerdown', closeOutside, true);
  }, [columns]);
  return (
    <div ref={element} class="menu" role="menu" tabIndex={-1} onKeyDown={(event) => steer(event, items())}>
      {columns.map(({ title, items: entries }) => (
        <div key={title}>
          {title && <h3>{title}</h3>}
          {entries.map((item) => (
            <Item key={item.label} {...item} />
          ))}
        </div>
      ))}
    </div>
  );
}

export function Menus(): VNode | null {
  const open = useStore(menu);
  return open && <Popup {...open} />;
}

interface MenuButtonProps {
  label: string;
  icon?: IconNode;
  /** Shows only the icon. */
  compact?: boolean;
  class?: string;
  columns: () => MenuColumn[];
}

export function MenuButton({ label, icon, compact, columns, class: look }: MenuButtonProps): VNode {
  return (
    <button
      class={look ?? (compact ? 'tool' : 'button')}
      type="button"
      aria-haspopup="menu"
      aria-label={label}
      title={compact ? label : undefined}
      onClick={(event) => openMenu(event.currentTarget, columns())}
    >
      {icon && <Icon of={icon} />}
      {!compact && label}
    </button>
  );
}

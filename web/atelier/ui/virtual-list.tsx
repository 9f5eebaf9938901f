import type { ComponentChild, HTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export const ROW_PX = 24;
/** Drawn beyond each edge, so that a scroll shows no gap. */
const SPARE_ROWS = 6;

interface VirtualListProps<T> extends HTMLAttributes<HTMLDivElement> {
  rows: readonly T[];
  row: (row: T, index: number) => ComponentChild;
  /** Is scrolled into view whenever it changes. */
  current?: number;
}

/** Puts only the rows in view into the DOM. Each is ROW_PX high. */
export function VirtualList<T>({ rows, row, current = -1, ...attributes }: VirtualListProps<T>): VNode {
  const element = useRef<HTMLDivElement>(null);
  const view = useRef({ top: 0, height: 0, current: -1 }).current;
  const [, redraw] = useState({});
  const measure = (): void => {
    const { scrollTop: top = 0, clientHeight: height = 0 } = element.current ?? {};
    if (top !== view.top || height !== view.height) redraw({});
    Object.assign(view, { top, height });
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  // Worked out here, since asking the element would lay the page out before the right rows are in it.
  const from = view.top;
  if (current !== view.current && current >= 0)
    view.top = Math.min(Math.max(from, (current + 1) * ROW_PX - view.height), current * ROW_PX);
  view.current = current;
  useLayoutEffect(() => {
    if (element.current && view.top !== from) element.current.scrollTop = view.top;
  });

  const top = Math.min(view.top, rows.length * ROW_PX - view.height);
  const first = Math.max(Math.floor(top / ROW_PX) - SPARE_ROWS, 0);
  const shown = rows.slice(first, first + Math.ceil(view.height / ROW_PX) + 2 * SPARE_ROWS);
  return (
    <div ref={element} {...attributes} onScroll={measure}>
      <div style={{ height: `${rows.length * ROW_PX}px`, paddingTop: `${first * ROW_PX}px` }}>
        {shown.map((each, i) => row(each, first + i))}
      </div>
    </div>
  );
}

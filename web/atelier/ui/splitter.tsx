import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../common/clamp.ts';
import { recall, remember } from '../memory.ts';

const MIN_PX = 150;
const MAX_PX = 640;
const KEY_STEP_PX = 16;

const EDGES = {
  left: {
    label: 'Width of the outliner',
    first: 232,
    sizeAt: (event: PointerEvent) => event.clientX,
    grows: 'ArrowRight',
  },
  right: {
    label: 'Width of the inspector',
    first: 328,
    sizeAt: (event: PointerEvent) => innerWidth - event.clientX,
    grows: 'ArrowLeft',
  },
  bottom: {
    label: 'Height of the dock',
    first: 224,
    sizeAt: (event: PointerEvent) => innerHeight - event.clientY,
    grows: 'ArrowUp',
  },
};

/** Sizes the panel at one edge of the window, through the layout's CSS variable of that name. */
export function Splitter({ edge }: { edge: keyof typeof EDGES }): VNode {
  const { label, first, sizeAt, grows } = EDGES[edge];
  const element = useRef<HTMLHRElement>(null);
  const [size, setSize] = useState(() => Number(recall('local', `panel.${edge}`)) || first);
  const resize = (px: number): void => setSize(Math.round(clamp(px, MIN_PX, MAX_PX)));
  useLayoutEffect(() => {
    element.current?.parentElement?.style.setProperty(`--${edge}`, `${size}px`);
    remember('local', `panel.${edge}`, String(size));
  }, [size]);
  return (
    <hr
      ref={element}
      class={`splitter ${edge}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={edge === 'bottom' ? 'horizontal' : 'vertical'}
      aria-valuenow={size}
      aria-valuemin={MIN_PX}
      aria-valuemax={MAX_PX}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && resize(sizeAt(event))}
      onKeyDown={({ key }) => key.startsWith('Arrow') && resize(size + (key === grows ? KEY_STEP_PX : -KEY_STEP_PX))}
    />
  );
}

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isOverlooked } from '../../common/frame.ts';

/** A frame gets no keys until it has been clicked. */
export function ClickToPlay(): VNode | null {
  const [isShown, setShown] = useState(isOverlooked);
  useEffect(() => {
    const listening = new AbortController();
    const update = (): void => setShown(isOverlooked());
    for (const type of ['focus', 'blur']) addEventListener(type, update, { signal: listening.signal });
    update();
    return () => listening.abort();
  }, []);
  return isShown && matchMedia('(pointer: fine)').matches ? <p class="click-to-play">Click to play</p> : null;
}

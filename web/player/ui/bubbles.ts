// What travelers have just said, over their heads.

import type { Chat } from '../chat.ts';

/** The nearest. More would hide the world. */
const MAX_BUBBLES = 8;
const GAP_PIXELS = 8;

/** In pixels: the point that a bubble stands on. */
export interface Anchor {
  player: number;
  x: number;
  y: number;
  distance: number;
}

/** Returns what shows the bubbles of those of a frame's travelers who have one. */
export function followBubbles(layer: HTMLElement, chat: Chat): (anchors: Anchor[]) => void {
  const shown = new Map<number, HTMLElement>();
  return (anchors) => {
    const said = chat.bubbles.get();
    const wanted = anchors
      .filter(({ player }) => said.has(player))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MAX_BUBBLES);
    for (const [player, element] of shown) {
      if (!wanted.some((anchor) => anchor.player === player) && shown.delete(player)) element.remove();
    }
    for (const [rank, { player, x, y }] of wanted.entries()) {
      const element = shown.get(player) ?? layer.appendChild(document.createElement('div'));
      shown.set(player, element);
      element.className = 'bubble';
      element.ariaHidden = 'true';
      const words = said.get(player)?.text;
      if (element.dataset.words !== words) element.dataset.words = words;
      element.style.zIndex = String(MAX_BUBBLES - rank);
      element.style.transform = `translate(${Math.round(x)}px, ${Math.round(y - GAP_PIXELS)}px) translate(-50%, -100%)`;
    }
  };
}

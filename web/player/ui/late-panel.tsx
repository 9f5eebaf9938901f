import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Game } from '../game.ts';

export type GamePanel = ComponentType<{ game: Game }>;

/** A panel that is downloaded only once it is wanted. `load` must stay the same. */
export function LatePanel({ game, load }: { game: Game; load: () => Promise<GamePanel> }): VNode | null {
  const [loaded, setLoaded] = useState<{ Panel: GamePanel } | null>(null);
  useEffect(() => {
    const giveUp = (): void => {
      game.input.panel.set(null);
      game.session.warning.set({ reason: 'that part of the page could not be downloaded. Reload, and try again' });
    };
    load().then((Panel) => setLoaded({ Panel }), giveUp);
  }, [game, load]);
  return loaded && <loaded.Panel game={game} />;
}

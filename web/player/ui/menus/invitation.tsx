import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { copyField } from '../../../common/clipboard.ts';
import { worldUrl } from '../../../common/worlds.ts';
import type { Game } from '../../game.ts';
import type { Destination } from '../../preflight.ts';
import type { Session } from '../../session.ts';
import { Panel } from '../panel.tsx';

function linkTo({ room, options: { invitation } }: Session, { world }: Destination): string {
  const query = new URLSearchParams(room === world.developmentRoom ? { development: '1' } : { room });
  if (invitation) query.set('invite', invitation);
  return worldUrl(world.id, query);
}

export function Invitation({ game, destination }: { game: Game; destination: Destination }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState('');
  const url = linkTo(game.session, destination);
  const copy = async (): Promise<void> => {
    const isCopied = field.current && (await copyField(field.current));
    setSaid(isCopied ? 'The link is copied.' : 'The link is selected: copy it from there.');
  };
  const share = (): void => {
    // A frame may not have been allowed to. An abort is the player's own choice.
    navigator.share({ title: destination.world.title, url }).catch(({ name }: Error) => {
      if (name !== 'AbortError') void copy();
    });
  };
  useEffect(() => void copy(), []);
  return (
    <Panel input={game.input} title="Invite a friend" closeLabel="Resume">
      <label class="field">
        <span>This link leads to the room that you are in</span>
        <input ref={field} type="text" readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <p class="muted" role="status">
        {said}
      </p>
      <div class="button-row">
        <button class="button" type="button" onClick={() => void copy()}>
          Copy
        </button>
        {'share' in navigator && (
          <button class="button primary" type="button" data-once onClick={share}>
            Share…
          </button>
        )}
      </div>
    </Panel>
  );
}

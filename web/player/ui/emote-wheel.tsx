import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';

/** The world's emotes, in a ring. A digit plays the one of that number. */
export function EmoteWheel({ game: { session, input } }: { game: Game }): VNode {
  const emotes = useStore(session.status)?.emotes ?? [];
  const hasKeys = useStore(input.device) === 'keyboard';
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = (): void => input.panel.set(null);
  const play = (cue: string): void => {
    close();
    session.send({ type: 'emote', cue });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const emote = emotes[Number(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1]) - 1];
    if (!emote) return;
    // The digit may be one of the world's actions too.
    event.stopPropagation();
    play(emote.cue);
  };

  return (
    <dialog
      ref={dialog}
      class="emote-wheel"
      aria-label="Emotes"
      onCancel={close}
      onKeyDown={onKeyDown}
      onClick={({ target }) => target === dialog.current && close()}
    >
      {emotes.map(({ cue, name }, index) => (
        <button
          key={index}
          class="button"
          type="button"
          aria-label={name}
          style={{ '--turn': `${index / emotes.length}turn` }}
          onClick={() => play(cue)}
        >
          {hasKeys && index < 9 && <kbd>{index + 1}</kbd>}
          <bdi>{name}</bdi>
        </button>
      ))}
      <button class="button middle" type="button" aria-label="Close" onClick={close}>
        ×
      </button>
    </dialog>
  );
}

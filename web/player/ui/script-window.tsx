// A script's panel or dialogue.

import type { TargetedKeyboardEvent, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Widget } from '../../bridge/messages.ts';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { moveFocus } from '../input/focus.ts';
import { ACTION_KEYS } from '../input/keyboard.ts';
import { actionLabel, layout } from '../input/labels.ts';
import { Panel } from './panel.tsx';
import { Rows, toneOf } from './widgets.tsx';

/** Those that have a digit. */
const MAX_NUMBERED = 9;

interface WindowProps {
  game: Game;
  widget: Widget;
}

function Buttons({ game: { input, windows }, widget }: WindowProps): VNode {
  const isNumbered = useStore(input.device) === 'keyboard' && widget.kind === 'dialogue';
  return (
    <div class="options">
      {widget.buttons.map(({ id, text, note, disabled }, index) => (
        // One that runs out keeps the focus, so a pad does not lose its place. A double click buys once.
        <button
          key={id}
          class="button"
          type="button"
          aria-disabled={disabled}
          data-once
          onClick={() => disabled || windows.press(id)}
        >
          {isNumbered && index < MAX_NUMBERED && <kbd>{index + 1}</kbd>}
          <bdi>{text}</bdi>
          {note && <small dir="auto">{note}</small>}
        </button>
      ))}
    </div>
  );
}

function followArrows(event: KeyboardEvent): void {
  // One that is still held from walking repeats.
  if (event.repeat || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
  event.preventDefault();
  moveFocus(event.key === 'ArrowUp' ? -1 : 1);
}

/** It opens with no choice focused, so that a jump that comes too late chooses nothing. */
function Question({ game, widget }: WindowProps): VNode {
  const { input, windows } = game;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const hasChoices = widget.buttons.length > 0;
  const key = actionLabel(hasChoices ? 'leave' : 'interact', useStore(input.device), useStore(layout));
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLDialogElement>): void => {
    followArrows(event);
    const choice = widget.buttons[Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]) - 1];
    if (event.repeat || !(choice ? !choice.disabled : !hasChoices && event.code === ACTION_KEYS.interact)) return;
    event.stopPropagation();
    windows.press(choice?.id ?? '');
  };
  return (
    <dialog
      ref={dialog}
      class="dialogue"
      aria-label="Dialogue"
      onKeyDown={onKeyDown}
      onCancel={() => windows.press('')}
    >
      {widget.label && <h2 dir="auto">{widget.label}</h2>}
      <p class="page" dir="auto" tabIndex={-1} autofocus>
        {widget.text}
      </p>
      <Buttons game={game} widget={widget} />
      <footer>
        <span />
        <button class="button chip" type="button" onClick={() => windows.press('')}>
          {key && <kbd>{key}</kbd>}
          {hasChoices ? 'Leave' : 'Close'}
        </button>
      </footer>
    </dialog>
  );
}

export function ScriptWindow({ game }: { game: Game }): VNode | null {
  const widget = useStore(game.windows.open);
  if (!widget) return null;
  if (widget.kind === 'dialogue') return <Question key={widget.order} game={game} widget={widget} />;
  return (
    <Panel key={widget.order} input={game.input} title={widget.label} closeLabel="Close" onKeyDown={followArrows}>
      <div class="stack offer" style={toneOf(widget.color)}>
        {widget.text && <p dir="auto">{widget.text}</p>}
        <Rows rows={widget.rows} />
        <Buttons game={game} widget={widget} />
      </div>
    </Panel>
  );
}

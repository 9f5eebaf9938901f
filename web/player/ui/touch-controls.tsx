import type { TargetedPointerEvent, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useStore } from '../../common/store.ts';
import type { Game } from '../game.ts';
import { type Input, NOTHING_HELD } from '../input/input.ts';

/** As fractions of the stick's radius. */
const FULL_WALK_AT = 0.6;
const RUN_AT = 0.95;

type Press = TargetedPointerEvent<HTMLElement>;

function Stick({ input }: { input: Input }): VNode {
  const [knob, setKnob] = useState({ x: 0, y: 0 });
  const push = (x: number, y: number): void => {
    const length = Math.hypot(x, y);
    const walk = 1 / Math.max(length, FULL_WALK_AT);
    input.hold('touch', { right: x * walk, forward: -y * walk, run: length >= RUN_AT });
    setKnob({ x: x / Math.max(length, 1), y: y / Math.max(length, 1) });
  };
  const follow = ({ currentTarget, pointerId, clientX, clientY }: Press): void => {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    push(((clientX - left) / width) * 2 - 1, ((clientY - top) / height) * 2 - 1);
  };
  const grab = (event: Press): void => {
    event.currentTarget.setPointerCapture(event.pointerId);
    follow(event);
  };
  const release = (): void => push(0, 0);
  return (
    <div class="stick" onPointerDown={grab} onPointerMove={follow} onPointerUp={release} onPointerCancel={release}>
      <div class="knob" style={{ translate: `${knob.x * 70}% ${knob.y * 70}%` }} />
    </div>
  );
}

export function TouchControls({ game: { session, input } }: { game: Game }): VNode {
  const actions = useStore(session.status)?.actions ?? [];
  useEffect(() => () => input.hold('touch', NOTHING_HELD), [input]);
  const release = (): void => input.hold('touch', { jump: false });
  return (
    <div class="touch-controls" onTouchMove={(event) => event.preventDefault()}>
      <Stick input={input} />
      <div class="thumb-buttons" role="toolbar" onContextMenu={(event) => event.preventDefault()}>
        <button
          class="jump"
          type="button"
          onPointerDown={() => input.hold('touch', { jump: true })}
          onPointerUp={release}
          onPointerCancel={release}
        >
          Jump
        </button>
        {actions.map((action) => (
          <button key={action.id} type="button" onPointerDown={() => input.perform(action)}>
            {action.name}
          </button>
        ))}
      </div>
    </div>
  );
}

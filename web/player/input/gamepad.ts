import type { GameAction } from '../../bridge/messages.ts';
import { moveFocus } from './focus.ts';
import type { Input } from './input.ts';

/** The standard mapping, with an Xbox pad's names. */
const BUTTON = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  lb: 4,
  rb: 5,
  lt: 6,
  rt: 7,
  back: 8,
  start: 9,
  ls: 10,
  rs: 11,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};
const DEAD_ZONE = 0.18;
const TURN_RADIANS_PER_SECOND = 2.6;
const ZOOM_PER_SECOND = 1.2;
/** Pads are polled on a timer, so that slow frames lose no presses. */
const POLL_MS = 16;
const MAX_STEP_SECONDS = 0.1;

/** Rescaled to rise from zero at the dead zone's edge. */
function readStick(pad: Gamepad, firstAxis: number): [number, number] {
  const [x = 0, y = 0] = pad.axes.slice(firstAxis);
  const length = Math.hypot(x, y);
  if (length <= DEAD_ZONE) return [0, 0];
  const scale = (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
  return [x * scale, y * scale];
}

function adjust(step: number): void {
  const slider = document.activeElement;
  if (slider instanceof HTMLInputElement && slider.type === 'range') {
    slider.stepUp(step);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  } else {
    moveFocus(step);
  }
}

function actionOn(input: Input, button: number): GameAction | undefined {
  return input.actions.find((action) => BUTTON[action.button.toLowerCase() as keyof typeof BUTTON] === button);
}

function press(input: Input, button: number): void {
  const action = input.steering.get() && actionOn(input, button);
  if (action) input.perform(action);
  else if (button === BUTTON.start) input.act('menu');
  else if (button === BUTTON.back) input.act('emotes');
  else if (button === BUTTON.ls) input.act('view');
  else if (button === BUTTON.rs && !actionOn(input, button)) input.act('microphone');
  else if (button === BUTTON.y) input.act('satchel');
  else if (button === BUTTON.x && document.querySelector('dialog.dialogue .options:empty')) input.panel.set(null);
  else if (button === BUTTON.x) input.act('interact');
  else if (button === BUTTON.b && input.panel.get()) input.panel.set(null);
  else if (button === BUTTON.b) input.act(input.inDialogue ? 'leave' : 'interactOther');
  else if (input.inWorld && !input.panel.get()) return;
  else if (button === BUTTON.a && document.activeElement instanceof HTMLElement) document.activeElement.click();
  else if (button === BUTTON.up || button === BUTTON.down) moveFocus(button === BUTTON.up ? -1 : 1);
  else if (button === BUTTON.left || button === BUTTON.right) adjust(button === BUTTON.left ? -1 : 1);
}

class PadReader {
  readonly #input: Input;
  #down = new Set<number>();
  /** The press that closes a panel is not a jump as well. */
  #jumping = false;
  #polledAtMs = performance.now();

  constructor(input: Input) {
    this.#input = input;
  }

  poll(): void {
    const nowMs = performance.now();
    const seconds = Math.min((nowMs - this.#polledAtMs) / 1000, MAX_STEP_SECONDS);
    this.#polledAtMs = nowMs;

    const pads = navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === 'standard');
    const [pad] = pads.sort((a, b) => b.timestamp - a.timestamp);
    this.#readButtons(pad);
    const [right, back] = pad ? readStick(pad, 0) : [0, 0];
    if (right || back) this.#input.device.set('gamepad');
    this.#input.hold('gamepad', { right, forward: -back, run: this.#down.has(BUTTON.rt), jump: this.#jumping });
    if (pad && this.#input.steering.get()) this.#look(pad, seconds);
  }

  #readButtons(pad: Gamepad | undefined): void {
    const before = this.#down;
    this.#down = new Set(pad?.buttons.flatMap((button, index) => (button.pressed ? [index] : [])));
    this.#jumping = this.#down.has(BUTTON.a) && (before.has(BUTTON.a) ? this.#jumping : this.#input.steering.get());
    if (before.has(BUTTON.rs) && !this.#down.has(BUTTON.rs)) this.#input.voice.press(false);
    for (const button of this.#down) {
      if (before.has(button)) continue;
      this.#input.device.set('gamepad');
      press(this.#input, button);
    }
  }

  #look(pad: Gamepad, seconds: number): void {
    const [right, down] = readStick(pad, 2);
    const angle = TURN_RADIANS_PER_SECOND * seconds;
    if (right || down) this.#input.camera.turn(right * angle, down * angle);
    if (actionOn(this.#input, BUTTON.lb) || actionOn(this.#input, BUTTON.rb)) return;
    const away = Number(this.#down.has(BUTTON.lb)) - Number(this.#down.has(BUTTON.rb));
    if (away) this.#input.camera.zoom(Math.exp(away * ZOOM_PER_SECOND * seconds));
  }
}

export function listenToGamepads(input: Input): void {
  const startPolling = (): void => {
    const reader = new PadReader(input);
    setInterval(() => reader.poll(), POLL_MS);
  };
  addEventListener('gamepadconnected', startPolling, { once: true });
}

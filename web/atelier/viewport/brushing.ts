import type { EditorEngine } from '../../bridge/editor/editor-engine.ts';
import type { Brush, Pixel, Vector } from '../../bridge/editor/messages.ts';
import type { Camera } from './camera.ts';

/** Of those that wait for a picture. Beyond it, the last gives way. */
const MAX_WAITING_MOVES = 8;

/** Takes the terrain brush's moves to the engine, a few with each picture, however fast the pointer is. */
export class Brushing {
  #waiting: { brush: Brush; pixel: Pixel; pressed: boolean }[] = [];
  #stroking: Brush | null = null;

  constructor(
    private readonly editorEngine: EditorEngine,
    private readonly camera: Camera,
    private readonly redraw: () => void,
  ) {}

  move(brush: Brush, pixel: Pixel, pressed: boolean): void {
    if (pressed) this.#stroking ??= brush;
    this.#waiting = [
      ...this.#waiting.filter((move) => move.pressed).slice(0, MAX_WAITING_MOVES - 1),
      { brush, pixel, pressed },
    ];
    this.redraw();
  }

  send(): void {
    for (const { brush, pixel, pressed } of this.#waiting.splice(0))
      void this.editorEngine.call('moveBrush', brush, this.camera.lens, pixel, pressed);
  }

  /** Null for a stroke that never met the terrain. */
  async lift(): Promise<{ brush: Brush; path: Vector[] } | null> {
    const brush = this.#stroking;
    this.#stroking = null;
    this.send();
    const path = await this.editorEngine.call('liftBrush');
    return brush && path.length > 0 ? { brush, path } : null;
  }

  /** Takes back a stroke that is under way. */
  putAway(): null {
    this.#waiting = [];
    this.#stroking = null;
    void this.editorEngine.call('putBrushAway');
    this.redraw();
    return null;
  }
}

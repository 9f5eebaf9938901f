import { expect, type Page } from '@playwright/test';
import { type ColorTest, Picture } from './pixels.ts';

export interface Point {
  x: number;
  y: number;
}

/** The atelier's 3D view, for someone who finds things in it by their colours and works it with the mouse. */
export class Viewport {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  /** Once all that has been done is drawn. With a name, it is kept. */
  async picture(name?: string): Promise<Picture> {
    const box = await this.#box();
    await expect(this.#page.locator('[aria-busy=true]')).toHaveCount(0);
    return Picture.of(this.#page, name, box);
  }

  async pixels(color: ColorTest, name?: string): Promise<Point[]> {
    const corner = await this.#box();
    return (await this.picture(name)).pointsWhere(color).map(({ x, y }) => ({ x: corner.x + x, y: corner.y + y }));
  }

  async area(color: ColorTest, name?: string): Promise<number> {
    return (await this.pixels(color, name)).length;
  }

  async middleOf(color: ColorTest, name?: string): Promise<Point> {
    const points = await this.#some(color, name);
    const mean = (axis: keyof Point): number => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    return { x: mean('x'), y: mean('y') };
  }

  /** The pixel of a colour that lies farthest in a direction. */
  async tipOf(color: ColorTest, toward: Point, name?: string): Promise<Point> {
    const along = ({ x, y }: Point): number => x * toward.x + y * toward.y;
    return (await this.#some(color, name)).reduce((best, point) => (along(point) > along(best) ? point : best));
  }

  /** From fractions of the view's width and height. */
  async at(x: number, y: number): Promise<Point> {
    const box = await this.#box();
    return { x: box.x + x * box.width, y: box.y + y * box.height };
  }

  click({ x, y }: Point): Promise<void> {
    return this.#page.mouse.click(x, y);
  }

  /** `held` runs at the end of the way, before the button is let go. */
  async drag(from: Point, by: Point, held?: () => Promise<unknown>, button: 'left' | 'middle' | 'right' = 'left') {
    const { mouse } = this.#page;
    await mouse.move(from.x, from.y);
    await mouse.down({ button });
    await mouse.move(from.x + by.x, from.y + by.y, { steps: 2 });
    await held?.();
    await mouse.up({ button });
    // Off the handles, which light up under the pointer.
    const corner = await this.at(0.03, 0.95);
    await mouse.move(corner.x, corner.y);
  }

  async #some(color: ColorTest, name?: string): Promise<Point[]> {
    let points: Point[] = [];
    await expect(async () => {
      points = await this.pixels(color, name);
      expect(points.length, 'pixels of the colour').toBeGreaterThan(0);
    }).toPass({ timeout: 90_000 });
    return points;
  }

  async #box(): Promise<Point & { width: number; height: number }> {
    const box = await this.#page.getByRole('application', { name: '3D view' }).boundingBox();
    if (!box) throw new Error('There is no 3D view.');
    return box;
  }
}

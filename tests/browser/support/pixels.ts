import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page, PageScreenshotOptions } from '@playwright/test';
import { PNG } from 'pngjs';
import { SCREENSHOTS } from './paths.ts';

export type Rgb = [red: number, green: number, blue: number];
export type ColorTest = (color: Rgb) => boolean;

/** In fractions of the picture, from its top left corner. */
export interface Region {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const EVERYWHERE: Region = { left: 0, top: 0, right: 1, bottom: 1 };
/** Summed over the three channels. Less is dither, or light that flickers. */
const VISIBLE_DIFFERENCE = 40;

/** Hue in degrees; saturation and value from 0 to 1. Lighting changes a surface's value far more than its hue. */
export function hsv([red, green, blue]: Rgb): { hue: number; saturation: number; value: number } {
  const brightest = Math.max(red, green, blue);
  const radians = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return {
    hue: ((radians * 180) / Math.PI + 360) % 360,
    saturation: brightest === 0 ? 0 : 1 - Math.min(red, green, blue) / brightest,
    value: brightest / 255,
  };
}

/** For a clear colour within 20° of this hue. */
export function hasHue(degrees: number): ColorTest {
  return (color) => {
    const { hue, saturation, value } = hsv(color);
    return Math.abs(((hue - degrees + 540) % 360) - 180) < 20 && saturation > 0.45 && value > 0.3;
  };
}

export class Picture {
  readonly #png: PNG;

  constructor(source: Buffer | PNG) {
    this.#png = source instanceof PNG ? source : PNG.sync.read(source);
  }

  /** With a name, it is also kept in build/screenshots/ for people to look at. */
  static async of(page: Page, name?: string, clip?: PageScreenshotOptions['clip']): Promise<Picture> {
    // Hiding the caret would inject a style, which the page's content security policy forbids.
    const bytes = await page.screenshot({ caret: 'initial', clip });
    if (name) {
      mkdirSync(SCREENSHOTS, { recursive: true });
      writeFileSync(join(SCREENSHOTS, `${name}.png`), bytes);
    }
    return new Picture(bytes);
  }

  get aspect(): number {
    return this.#png.width / this.#png.height;
  }

  crop(region: Region): Picture {
    const { left, top, right, bottom } = this.#inPixels(region);
    const part = new PNG({ width: right - left, height: bottom - top });
    PNG.bitblt(this.#png, part, left, top, part.width, part.height, 0, 0);
    return new Picture(part);
  }

  /** The fraction of the region's pixels that pass the test. */
  share(test: ColorTest, region = EVERYWHERE): number {
    const pixels = this.#pixelsIn(region);
    return pixels.filter((index) => test(this.#color(index))).length / pixels.length;
  }

  /** The region's pixels that pass the test, row by row. */
  pointsWhere(test: ColorTest, region = EVERYWHERE): { x: number; y: number; color: Rgb }[] {
    const { width } = this.#png;
    return this.#pixelsIn(region)
      .filter((index) => test(this.#color(index)))
      .map((index) => ({ x: index % width, y: Math.floor(index / width), color: this.#color(index) }));
  }

  /** The fraction of the region's pixels that look different in the other picture. */
  differenceFrom(other: Picture, region = EVERYWHERE): number {
    const pixels = this.#pixelsIn(region);
    const differs = (index: number): boolean => {
      const [mine, theirs] = [this.#color(index), other.#color(index)];
      const sum = Math.abs(mine[0] - theirs[0]) + Math.abs(mine[1] - theirs[1]) + Math.abs(mine[2] - theirs[2]);
      return sum > VISIBLE_DIFFERENCE;
    };
    return pixels.filter(differs).length / pixels.length;
  }

  /** The mean of the channels, from 0 to 255. */
  brightness(region = EVERYWHERE): number {
    const channels = this.#pixelsIn(region).flatMap((index) => this.#color(index));
    return channels.reduce((sum, channel) => sum + channel) / channels.length;
  }

  /** At 4 bits a channel. A blank view has a handful; a lit scene has hundreds. */
  distinctColors(region = EVERYWHERE): number {
    const coarse = ([red, green, blue]: Rgb): number => ((red >> 4) << 8) | (green & 0xf0) | (blue >> 4);
    return new Set(this.#pixelsIn(region).map((index) => coarse(this.#color(index)))).size;
  }

  #color(index: number): Rgb {
    const { data } = this.#png;
    return [data.readUInt8(index * 4), data.readUInt8(index * 4 + 1), data.readUInt8(index * 4 + 2)];
  }

  #inPixels({ left, top, right, bottom }: Region): Region {
    const { width, height } = this.#png;
    const scaled = (fraction: number, size: number): number => Math.round(Math.min(Math.max(fraction, 0), 1) * size);
    return {
      left: scaled(left, width),
      top: scaled(top, height),
      right: scaled(right, width),
      bottom: scaled(bottom, height),
    };
  }

  #pixelsIn(region: Region): number[] {
    const { left, top, right, bottom } = this.#inPixels(region);
    const pixels: number[] = [];
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) pixels.push(y * this.#png.width + x);
    }
    if (pixels.length === 0) throw new Error('The region is outside the picture.');
    return pixels;
  }
}

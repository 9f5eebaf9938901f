import type { Marker, Pixel } from '../../bridge/editor/messages.ts';
import type { NameplateSpot } from '../../render/report.ts';
import type { Camera } from './camera.ts';

const SELECTED = '#ff9d2e';
const BACKING = 'rgb(16 18 36 / 78%)';
const MARKER_RADIUS = 12;
const PLATE_HEIGHT = 20;
const PLATE_PADDING = 8;
const MAX_NAME_WIDTH = 180;

/** A colour, and an SVG path to stroke around the origin. */
const ICONS: Record<Marker['kind'], [color: string, path: string]> = {
  group: ['#d8d6e6', 'M0 -6V1M0 1L-6 5M0 1L6 5'],
  light: ['#ffe27a', 'M-2 3.5V2.5A4.5 4.5 0 1 1 2 2.5V3.5ZM-1.5 6.5H1.5'],
  sound: ['#8fe3d0', 'M-6 -2H-3.5L0 -5.5V5.5L-3.5 2H-6ZM3 -2Q4.5 0 3 2M5 -4.5Q8.5 0 5 4.5'],
  trigger: ['#ffa466', 'M1.5 -7L-4.5 1H0L-1.5 7L4.5 -1H0Z'],
  portal: ['#d29bff', 'M-4.5 6V-1.5A4.5 4.5 0 0 1 4.5 -1.5V6M-6.5 6H6.5'],
  hidden: ['#b7b5c9', 'M-7 0Q0 -8 7 0Q0 8 -7 0M-5.5 5.5L5.5 -5.5'],
  role: ['#9fdcaa', 'M-6 -5H6V3H0L-3.5 6.5V3H-6Z'],
  script: ['#f4c276', 'M-3 -4L-7 0L-3 4M3 -4L7 0L3 4M1 -5.5L-1 5.5'],
  particles: ['#ffb3d9', 'M0 -7V-3M0 3V7M-7 0H-3M3 0H7M-4.5 -4.5L-3 -3M4.5 4.5L3 3M4.5 -4.5L3 -3M-4.5 4.5L-3 3'],
  spawn: ['#7cc4ff', 'M-3.5 7V-6L5.5 -2.5L-3.5 1'],
};

/** What is flat over the picture: markers, nameplates and the dragged rectangle. It is sharp at any quality. */
export class Labels {
  readonly canvas = document.createElement('canvas');
  markers: Marker[] = [];
  nameplates: NameplateSpot[] = [];
  rectangle: [Pixel, Pixel] | null = null;

  constructor(private readonly camera: Camera) {
    Object.assign(this.canvas.style, { position: 'absolute', inset: '0', width: '100%', height: '100%' });
    Object.assign(this.canvas.style, { touchAction: 'none', outline: 'none' });
    Object.assign(this.canvas, { tabIndex: 0, role: 'application', ariaLabel: '3D view' });
  }

  paint(): void {
    const { canvas } = this;
    const width = Math.round(this.camera.size.x * devicePixelRatio);
    const height = Math.round(this.camera.size.y * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext('2d');
    if (!pen) return;
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { lineWidth: 1.5, lineCap: 'round', lineJoin: 'round' });
    Object.assign(pen, { font: '13px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
    for (const marker of this.markers.toReversed()) this.#paintMarker(pen, marker);
    for (const plate of this.nameplates.toReversed()) this.#paintPlate(pen, plate);
    if (this.rectangle) this.#paintRectangle(pen, ...this.rectangle);
  }

  #paintMarker(pen: CanvasRenderingContext2D, { kind, position, selected }: Marker): void {
    const pixel = this.camera.toPixel(position);
    if (!pixel) return;
    const [color, path] = ICONS[kind];
    pen.save();
    pen.translate(pixel.x, pixel.y);
    pen.beginPath();
    pen.arc(0, 0, MARKER_RADIUS, 0, 2 * Math.PI);
    pen.fillStyle = selected ? SELECTED : BACKING;
    pen.fill();
    pen.strokeStyle = selected ? BACKING : color;
    pen.stroke(new Path2D(path));
    pen.restore();
  }

  #paintPlate(pen: CanvasRenderingContext2D, { name, x, y }: NameplateSpot): void {
    const [middle, bottom] = [x * this.camera.size.x, y * this.camera.size.y];
    const width = Math.min(pen.measureText(name).width, MAX_NAME_WIDTH) + 2 * PLATE_PADDING;
    pen.beginPath();
    pen.roundRect(middle - width / 2, bottom - PLATE_HEIGHT, width, PLATE_HEIGHT, PLATE_HEIGHT / 2);
    pen.fillStyle = BACKING;
    pen.fill();
    pen.fillStyle = '#fff';
    pen.fillText(name, middle, bottom - PLATE_HEIGHT / 2, MAX_NAME_WIDTH);
  }

  #paintRectangle(pen: CanvasRenderingContext2D, from: Pixel, to: Pixel): void {
    pen.beginPath();
    pen.rect(from.x, from.y, to.x - from.x, to.y - from.y);
    Object.assign(pen, { strokeStyle: SELECTED, fillStyle: `${SELECTED}22` });
    pen.fill();
    pen.stroke();
  }
}

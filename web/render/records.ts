// Reads the tables of engine/presentation/frame.fbs in place.

import { ByteBuffer } from 'flatbuffers';
import { Frame, Scene } from '../generated/dw/view.ts';
import { required } from './support.ts';
import type { FrameCensus, NameplateSpot } from './view.ts';

const FORMAT = 1;
export const MATRIX_FLOATS = 16;

export function readScene(bytes: Uint8Array): Scene {
  return Scene.getRootAsScene(new ByteBuffer(bytes));
}

export function readFrame(bytes: Uint8Array): Frame {
  return Frame.getRootAsFrame(new ByteBuffer(bytes));
}

export function checkFormat(record: Scene | Frame): void {
  if (record.format() !== FORMAT) throw new Error(`presentation format ${record.format()} is not format ${FORMAT}`);
}

export function listOf<T>(length: number, at: (index: number) => T | null): T[] {
  return Array.from({ length }, (_, index) => required(at(index), `element ${index}`));
}

export function censusOf(frame: Frame): FrameCensus {
  return required(frame.census(), 'the census').unpack();
}

export function nameplatesOf(frame: Frame): NameplateSpot[] {
  return listOf(frame.nameplatesLength(), (index) => frame.nameplates(index)).map((plate) => ({
    id: plate.id(),
    name: plate.name() ?? '',
    x: plate.x(),
    y: plate.y(),
    distance: plate.distance(),
  }));
}

// Reads the tables of engine/presentation/frame.fbs in place.

import { ByteBuffer } from 'flatbuffers';
import { Frame, Scene } from '../generated/dw/view.ts';
import { required } from './device/support.ts';
import type { FrameReport, NameplateSpot } from './report.ts';

export const MATRIX_FLOATS = 16;

export function readScene(bytes: Uint8Array): Scene {
  return Scene.getRootAsScene(new ByteBuffer(bytes));
}

export function readFrame(bytes: Uint8Array): Frame {
  return Frame.getRootAsFrame(new ByteBuffer(bytes));
}

export function listOf<T>(length: number, at: (index: number) => T | null): T[] {
  return Array.from({ length }, (_, index) => required(at(index), `element ${index}`));
}

/** A vector of structs whose members are all of one type, in place. `first` is its first struct, if it has any. */
export function numbersOf<Numbers>(
  Kind: new (buffer: ArrayBufferLike, byteOffset: number, length: number) => Numbers,
  first: { bb: ByteBuffer | null; bb_pos: number } | null,
  length: number,
): Numbers {
  const { buffer, byteOffset } = first?.bb?.bytes() ?? new Uint8Array();
  return new Kind(buffer, length > 0 ? byteOffset + (first?.bb_pos ?? 0) : 0, length);
}

function nameplatesOf(frame: Frame): NameplateSpot[] {
  return listOf(frame.nameplatesLength(), (index) => frame.nameplates(index)).map((plate) => ({
    id: plate.id(),
    npc: plate.npc(),
    name: plate.name() ?? '',
    team: plate.team() ?? '',
    label: plate.label() ?? '',
    bar: plate.bar() < 0 ? null : plate.bar(),
    color: plate.color() < 0 ? null : plate.color(),
    x: plate.x(),
    y: plate.y(),
    distance: plate.distance(),
  }));
}

/** The part of a report that is the same however the frame is drawn. */
export function contentsOf(
  frame: Frame,
): Pick<FrameReport, 'generation' | 'lights' | 'census' | 'nameplates' | 'ownHead'> {
  return {
    generation: frame.generation().toString(),
    lights: frame.lightsLength(),
    census: required(frame.census(), 'the census').unpack(),
    nameplates: nameplatesOf(frame),
    ownHead: frame.ownHead()?.unpack() ?? null,
  };
}

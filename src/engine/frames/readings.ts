import type { Bytes } from '../base/bytes';
import type { Outline } from './encodings';

/**
 * Redis has no bitmap, HyperLogLog or geo type: each is a way in which some commands read a string or a sorted
 * set. A value is drawn the way that the last command to use it read it.
 */
export type Reading = 'bitmap' | 'hyperloglog' | 'geo';

/** `first` and `last` are the offsets of the bits that were used. The stretch is empty if `last` is smaller. */
export type BitmapEvent = { kind: 'bits'; first: number; last: number } & (
  | { action: 'set'; bit: number; former: number; formerLength: number }
  | { action: 'get'; bit: number }
  | { action: 'count'; ones: number }
  | { action: 'find'; bit: number; found: number }
  | { action: 'combine'; operator: string; sources: number }
  /** `written` is null for a read, and for a write that OVERFLOW FAIL refused. */
  | { action: 'field'; type: string; former: string; written: string | null; overflow: string | null }
);

export interface BitmapPicture extends Outline {
  kind: 'bitmap';
  /** The byte, from 1, on which `data` is centred. `data` starts at index `start`. */
  position: number;
  start: number;
  data: number[];
}

export type HyperLogLogEvent =
  /** The element's hash picked a register and offered it `rank`, where it held `former`. */
  | { kind: 'observe'; element: Bytes; hash: Hash64; register: number; rank: number; former: number }
  /** `limit` is null when `hll-sparse-max-bytes` is not the cause. */
  | { kind: 'promote'; sparseLength: number; limit: number | null }
  | { kind: 'estimate'; wasCached: boolean }
  | { kind: 'union'; keys: number; estimate: number | null };

export interface Hash64 {
  high: number;
  low: number;
}

/** One opcode of the sparse form: `length` registers from `first` on hold `value`. */
export interface RegisterRun {
  first: number;
  length: number;
  value: number;
  opcode: 'ZERO' | 'XZERO' | 'VAL';
}

export interface HyperLogLogPicture extends Outline {
  kind: 'hyperloglog';
  registerCount: number;
  indexBits: number;
  estimate: number;
  /** How many registers hold 0, 1, 2… */
  histogram: number[];
  /** The largest value in each of some equal stretches of registers. */
  overview: number[];
  /** The register, from 1, on which `registers` is centred. They start at index `start`. */
  position: number;
  start: number;
  registers: number[];
  /** The opcodes that cover `registers`, or null for the dense form. */
  runs: RegisterRun[] | null;
}

export interface Position {
  longitude: number;
  latitude: number;
}

export interface Bounds {
  west: number;
  south: number;
  east: number;
  north: number;
}

/** In metres. */
export type GeoShape = { centre: Position } & ({ radius: number } | { width: number; height: number });

/** A cell of the grid that `step` halvings of each axis make. */
export interface GeoCell {
  step: number;
  column: number;
  row: number;
}

/** A member that a search has measured. `cell` is an index into the cells searched. */
export interface Examined {
  member: Bytes;
  score: number;
  cell: number;
  isKept: boolean;
}

/** What a geo command tells the probe. One note becomes several frames. */
export type GeoNote =
  | { kind: 'geo-use'; members: readonly Bytes[] }
  | { kind: 'geo-add'; member: Bytes; position: Position }
  | {
      kind: 'geo-search';
      shape: GeoShape;
      cells: GeoCell[];
      /** For each cell that the search reached. */
      tallies: { seen: number; kept: number }[];
      /** Only the first few of each cell. */
      examined: Examined[];
    };

export type GeoEvent =
  | { kind: 'locate' }
  /** `bits` is the start of the geohash after `step` halvings. `score` is null until all are made. */
  | { kind: 'halve'; member: Bytes; position: Position; step: number; bits: string; score: number | null }
  | { kind: 'cover'; shape: GeoShape; step: number; cells: number }
  | { kind: 'sweep'; cell: number; min: number; max: number; seen: number; kept: number }
  | { kind: 'gather'; seen: number; kept: number };

export interface GeoPointPicture extends Position {
  member: Bytes;
  score: number;
  state: 'rest' | 'named' | 'new' | 'kept' | 'rejected';
}

export interface GeoCellPicture extends Bounds {
  id: string;
  /** Its two bits in a halving, or its turn in a search. */
  name: string;
  state: 'waiting' | 'current' | 'done';
  /** Its scores run from `min` up to, but not including, `max`. */
  min: number;
  max: number;
  tally?: { seen: number; kept: number };
}

/** Across the date line, longitudes go on past ±180, so that neighbours stay side by side. */
export interface GeoPicture extends Outline {
  kind: 'geo';
  viewport: Bounds;
  /** Of a large set, a sample. */
  points: GeoPointPicture[];
  cells: GeoCellPicture[];
  /** The edge of the area that is searched. */
  area: Position[];
}

export type ReadingPicture = BitmapPicture | HyperLogLogPicture | GeoPicture;
export type ReadingEvent = BitmapEvent | HyperLogLogEvent | GeoEvent;
export type ReadingNote = BitmapEvent | HyperLogLogEvent | GeoNote;

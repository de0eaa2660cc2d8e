import { formatFixed } from '../../base/floats';
import type { Server } from '../../server/server';

/** A section of INFO: names and values, in order. It lists only figures that Rehash really has. */
export type Fields = Record<string, string | number>;
export type Section = (server: Server) => Fields;

const UNITS = ['K', 'M', 'G', 'T', 'P'];

export function humanBytes(bytes: number): string {
  const power = UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1)) + 1;
  return power === 0 ? `${bytes}B` : formatFixed(bytes / 1024 ** power, 2) + UNITS[power - 1];
}

export function percent(part: number, whole: number): string {
  return `${formatFixed(whole === 0 ? 0 : (part * 100) / whole, 2)}%`;
}

/** Counts of things that never happen on a node without replicas, child processes or an AOF. */
export function zeros(names: string): Fields {
  return Object.fromEntries(names.split(' ').map((name) => [name, 0]));
}

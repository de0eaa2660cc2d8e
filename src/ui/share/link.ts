import { requestsIn } from '../state/journal';
import { packArchive, unpackArchive } from '../storage/format/archive';
import { LIMITS, Refusal } from '../storage/format/limits';
import type { SavedWorld } from '../storage/format/schema';

/** Base64 makes four characters of three bytes. */
const MOST_BYTES = (LIMITS.linkCharacters * 3) / 4;

/** The part of a link after `#/share/`, or null if the world is too large for one. */
export async function payloadOf(world: SavedWorld): Promise<string | null> {
  if (requestsIn(world.log) > LIMITS.linkRequests) return null;
  const packed = await packArchive({ kind: 'world', world: { ...world, data: null } });
  if (packed.size > MOST_BYTES) return null;
  const base64 = btoa(String.fromCharCode(...new Uint8Array(await packed.arrayBuffer())));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws a `Refusal`. */
export async function worldOfPayload(payload: string): Promise<SavedWorld> {
  if (payload.length > LIMITS.linkCharacters) throw new Refusal('too-large');
  if (!/^[\w-]+$/.test(payload) || payload.length % 4 === 1) throw new Refusal('damaged');
  const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const archive = await unpackArchive(packed, LIMITS.linkRequests);
  if (archive.kind !== 'world') throw new Refusal('damaged');
  return archive.world;
}

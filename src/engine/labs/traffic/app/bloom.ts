import { murmurHash } from '../../../structures/murmur-hash';

export const BLOOM_KEY = 'bloom:products';

/** The two halves of one hash make as many as are wanted: low, low + high, low + 2 × high… */
export function bloomOffsets(id: number, bits: number, hashes: number): number[] {
  const { low, high } = murmurHash(String(id));
  const offsets: number[] = [];
  for (let index = 0; index < hashes; index++) offsets.push(((low >>> 0) + index * (high >>> 0)) % bits);
  return offsets;
}

/** (1 − e^(−kn/m))^k */
export function expectedFalsePositives(bitsPerId: number, hashes: number): number {
  return (1 - Math.exp(-hashes / bitsPerId)) ** hashes;
}

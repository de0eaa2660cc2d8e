import type { Bytes } from '../base/bytes';
import { allocationSize } from '../base/memory';

export const SMALLEST_BLOCK_BYTES = 16 * 1024;
const BLOCK_HEADER_BYTES = 40;
const LIST_NODE_BYTES = 24;
const FEWEST_BLOCKS_WHEN_FULL = 16;

interface Block {
  readonly firstOffset: number;
  readonly capacity: number;
  bytes: Bytes;
}

/**
 * The latest part of the command stream. It serves both the replicas that are behind and those that come back.
 * Since Redis 7 it is no ring but a list of blocks, and old bytes go a whole block at a time. So it holds
 * somewhat more than `repl-backlog-size`. The stream's first byte has offset 1.
 */
export class Backlog {
  length = 0;
  /** What the blocks take in Redis. */
  memoryBytes = 0;
  private readonly blocks: Block[] = [];

  constructor(
    public firstOffset: number,
    private readonly settings: { readonly 'repl-backlog-size': number },
  ) {}

  get nextOffset(): number {
    return this.firstOffset + this.length;
  }

  /** The most memory that counts towards `maxmemory`. Any more is held only for slow replicas. */
  get countedBytes(): number {
    const size = this.settings['repl-backlog-size'];
    return size + (Math.floor(size / SMALLEST_BLOCK_BYTES) + 1) * (BLOCK_HEADER_BYTES + LIST_NODE_BYTES);
  }

  append(bytes: Bytes): void {
    for (let rest = bytes; rest !== '';) {
      const last = this.blocks.at(-1);
      const block =
        last !== undefined && last.bytes.length < last.capacity ? last : this.addBlock(rest.length);
      const count = Math.min(rest.length, block.capacity - block.bytes.length);
      block.bytes += rest.slice(0, count);
      this.length += count;
      rest = rest.slice(count);
    }
  }

  /** All from `offset` on, which must be held. */
  readFrom(offset: number): Bytes {
    const start = this.blocks.findLastIndex((block) => block.firstOffset <= offset);
    let bytes = '';
    for (let index = Math.max(start, 0); index < this.blocks.length; index++) {
      const block = this.blocks[index];
      bytes += block.bytes.slice(Math.max(offset - block.firstOffset, 0));
    }
    return bytes;
  }

  /** Drops old blocks, but never goes below its size, nor past a byte that a replica still needs. */
  trim(neededOffset: number): void {
    const { blocks } = this;
    while (blocks.length > 1 && blocks[1].firstOffset <= neededOffset) {
      const { capacity } = blocks[0];
      if (this.length - capacity <= this.settings['repl-backlog-size']) return;
      blocks.shift();
      this.firstOffset += capacity;
      this.length -= capacity;
      this.memoryBytes -= capacity + BLOCK_HEADER_BYTES + LIST_NODE_BYTES;
    }
  }

  /** A long piece gets a long block, and each block uses all that the allocator rounds it up to. */
  private addBlock(wantedBytes: number): Block {
    const longest = Math.floor(this.settings['repl-backlog-size'] / FEWEST_BLOCKS_WHEN_FULL);
    const asked = Math.max(Math.min(wantedBytes, longest), SMALLEST_BLOCK_BYTES);
    const allocated = allocationSize(asked + BLOCK_HEADER_BYTES);
    const block = { firstOffset: this.nextOffset, capacity: allocated - BLOCK_HEADER_BYTES, bytes: '' };
    this.blocks.push(block);
    this.memoryBytes += allocated + LIST_NODE_BYTES;
    return block;
  }
}

import { lzfCompress, lzfDecompress } from '../base/lzf';
import { allocationSize } from '../base/memory';
import { Listpack } from './listpack';

export const NODE_BYTES = 40;
const COMPRESSED_HEADER_BYTES = 8;
const SMALLEST_WORTH_COMPRESSING = 48;
const SMALLEST_WORTHWHILE_SAVING = 9;

/** One link of a quicklist: a listpack, either as it is or compressed. */
export class QuicklistNode {
  previous: QuicklistNode | null = null;
  next: QuicklistNode | null = null;
  /** Tells it from the other nodes of its list, wherever it moves. */
  serial = 0;
  /** Elements and listpack bytes, which stay known while it is compressed. */
  length = 0;
  byteLength = 0;

  private content: Listpack | Uint8Array;

  /** A plain node holds one very large element, and never takes another. */
  constructor(
    listpack = new Listpack(),
    readonly isPlain = false,
  ) {
    this.content = listpack;
    this.measure();
  }

  get isCompressed(): boolean {
    return !(this.content instanceof Listpack);
  }

  /** Its LZF bytes, which an RDB file takes as they are. */
  get compressed(): Uint8Array | null {
    return this.content instanceof Listpack ? null : this.content;
  }

  /** What Redis allocates for the elements. */
  get contentBytes(): number {
    const { content } = this;
    return allocationSize(
      content instanceof Listpack ? this.byteLength : COMPRESSED_HEADER_BYTES + content.length,
    );
  }

  /** The elements. For a compressed node this is a copy, so changes need `decompress`. */
  read(): Listpack {
    const { content } = this;
    return content instanceof Listpack
      ? content
      : Listpack.fromBytes(lzfDecompress(content, this.byteLength)!)!;
  }

  decompress(): Listpack {
    return (this.content = this.read());
  }

  /** Leaves the node as it is if too little would be saved. */
  compress(): void {
    const { content, byteLength } = this;
    if (!(content instanceof Listpack) || byteLength < SMALLEST_WORTH_COMPRESSING) return;
    const compressed = lzfCompress(content.toBytes(), byteLength);
    if (compressed !== null && byteLength - compressed.length >= SMALLEST_WORTHWHILE_SAVING)
      this.content = compressed;
  }

  /** After its listpack has changed. */
  measure(): void {
    const listpack = this.read();
    this.length = listpack.length;
    this.byteLength = listpack.byteLength;
  }
}

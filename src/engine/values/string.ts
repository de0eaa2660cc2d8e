import type { Bytes } from '../base/bytes';
import { type Int64, parseInt64 } from '../base/integers';
import { allocationSize } from '../base/memory';
import { Sds, sdsBytes } from '../structures/sds';
import { OBJECT_BYTES, Value } from './value';

/** The longest string that fits one 64-byte allocation together with its object and its header. */
const EMBSTR_MAX_LENGTH = 44;
const EMBSTR_OVERHEAD = OBJECT_BYTES + 3 + 1;

/** A string in one of three encodings: `int`, `embstr` or `raw`. */
export class StringValue extends Value {
  static readonly type = 'string';

  /** An `Sds` is a string that has been edited in place, which is always `raw` however short it is. */
  constructor(public content: Int64 | Bytes | Sds) {
    super();
  }

  get type(): 'string' {
    return StringValue.type;
  }

  get encoding(): 'int' | 'embstr' | 'raw' {
    const { content } = this;
    if (typeof content === 'string') return content.length <= EMBSTR_MAX_LENGTH ? 'embstr' : 'raw';
    return typeof content === 'object' ? 'raw' : 'int';
  }

  get length(): number {
    const { content } = this;
    return typeof content === 'string' || typeof content === 'object' ? content.length : this.text.length;
  }

  get text(): Bytes {
    const { content } = this;
    if (typeof content === 'string') return content;
    return typeof content === 'object' ? content.slice() : String(content);
  }

  /** The value as an integer, or null if it does not spell one. */
  get integer(): Int64 | null {
    const { content } = this;
    if (typeof content === 'number' || typeof content === 'bigint') return content;
    return content.length > EMBSTR_MAX_LENGTH ? null : parseInt64(this.text);
  }

  /** Shared values stand under many keys at once, so they are never changed in place. */
  get isShared(): boolean {
    return false;
  }

  get bytes(): number {
    return this.estimateBytes();
  }

  get freeEffort(): number {
    return 1;
  }

  estimateBytes(): number {
    const { content } = this;
    if (typeof content === 'object') return OBJECT_BYTES + content.allocatedBytes;
    // An integer takes the place of the object's pointer.
    if (typeof content !== 'string') return OBJECT_BYTES;
    if (content.length <= EMBSTR_MAX_LENGTH) return allocationSize(EMBSTR_OVERHEAD + content.length);
    return OBJECT_BYTES + sdsBytes(content.length);
  }

  copy(): StringValue {
    return new StringValue(this.content instanceof Sds ? new Sds(this.text) : this.content);
  }
}

export const SHARED_INTEGER_COUNT = 10_000;

/** One of the integers 0 to 9999, which Redis allocates at start-up and which cost a key nothing. */
export class SharedInteger extends StringValue {
  override get isShared(): boolean {
    return true;
  }

  override get bytes(): number {
    return 0;
  }
}

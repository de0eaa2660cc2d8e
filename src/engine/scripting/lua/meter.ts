/**
 * Makes a WebAssembly module count the turns of its loops. Lua's own instruction hook would not do: it never
 * fires inside a pattern match or a sort, and `pcall` can catch the error that it raises.
 */

/** Where the steps that are left are kept, as an i32. Emscripten leaves the first kilobyte of memory unused. */
export const FUEL_ADDRESS = 32;

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

const OP = {
  unreachable: 0x00,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  call: 0x10,
  callIndirect: 0x11,
  localGet: 0x20,
  tableSet: 0x26,
  i32Load: 0x28,
  i32Store: 0x36,
  i64Store32: 0x3e,
  memorySize: 0x3f,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32LessThan: 0x48,
  i32Sub: 0x6b,
  lastWithoutOperands: 0xc4,
};
const NO_RESULT = 0x40;
const ALIGNED_WORD = [2, 0];

const LOAD_FUEL = [OP.i32Const, FUEL_ADDRESS, OP.i32Load, ...ALIGNED_WORD];

/** `if (--fuel < 0) trap()` */
const BURN_FUEL = Uint8Array.from([
  ...[OP.i32Const, FUEL_ADDRESS, ...LOAD_FUEL, OP.i32Const, 1, OP.i32Sub, OP.i32Store, ...ALIGNED_WORD],
  ...[...LOAD_FUEL, OP.i32Const, 0, OP.i32LessThan, OP.if, NO_RESULT, OP.unreachable, OP.end],
]);

class Reader {
  position = 0;

  constructor(readonly bytes: Uint8Array) {}

  get isDone(): boolean {
    return this.position >= this.bytes.length;
  }

  byte(): number {
    return this.bytes[this.position++];
  }

  /** LEB128, in which the format spells nearly every number. */
  number(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  skipNumbers(count: number): void {
    for (let index = 0; index < count; index++) this.number();
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.position, (this.position += length));
  }
}

function spellNumber(value: number): Uint8Array {
  return value < 128 ? Uint8Array.of(value) : Uint8Array.of((value & 127) | 128, ...spellNumber(value >>> 7));
}

function join(pieces: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    joined.set(piece, offset);
    offset += piece.length;
  }
  return joined;
}

function skipOperands(reader: Reader, opcode: number): void {
  if (opcode === OP.brTable) reader.skipNumbers(reader.number() + 1);
  else if (opcode === OP.f32Const) reader.position += 4;
  else if (opcode === OP.f64Const) reader.position += 8;
  else if (opcode === OP.callIndirect || (opcode >= OP.i32Load && opcode <= OP.i64Store32)) {
    reader.skipNumbers(2);
  } else if (
    (opcode >= OP.block && opcode <= OP.if) ||
    (opcode >= OP.br && opcode <= OP.brIf) ||
    opcode === OP.call ||
    (opcode >= OP.localGet && opcode <= OP.tableSet) ||
    (opcode >= OP.memorySize && opcode <= OP.i64Const)
  ) {
    reader.skipNumbers(1);
  } else if (opcode > OP.lastWithoutOperands) {
    throw new Error(`The meter does not know the WebAssembly opcode ${opcode}`);
  }
}

function meterFunction(body: Uint8Array): Uint8Array {
  const reader = new Reader(body);
  const localGroups = reader.number();
  reader.skipNumbers(2 * localGroups);
  const pieces: Uint8Array[] = [];
  let copiedUpTo = 0;
  while (!reader.isDone) {
    const opcode = reader.byte();
    skipOperands(reader, opcode);
    if (opcode !== OP.loop) continue;
    pieces.push(body.subarray(copiedUpTo, reader.position), BURN_FUEL);
    copiedUpTo = reader.position;
  }
  return join([...pieces, body.subarray(copiedUpTo)]);
}

function meterCode(section: Uint8Array): Uint8Array {
  const reader = new Reader(section);
  const pieces = [spellNumber(reader.number())];
  while (!reader.isDone) {
    const body = meterFunction(reader.take(reader.number()));
    pieces.push(spellNumber(body.length), body);
  }
  return join(pieces);
}

/** The same module, except that each turn of a loop takes one from the fuel, and traps when there is none. */
export function meterLoops(wasm: Uint8Array): Uint8Array {
  const reader = new Reader(wasm);
  const pieces = [reader.take(HEADER_BYTES)];
  while (!reader.isDone) {
    const id = reader.byte();
    const original = reader.take(reader.number());
    const section = id === CODE_SECTION ? meterCode(original) : original;
    pieces.push(Uint8Array.of(id), spellNumber(section.length), section);
  }
  return join(pieces);
}

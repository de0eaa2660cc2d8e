import { LIMITS, reasonOf, Refusal } from './limits';
import { type Archive, checkedArchive, FORMAT_VERSION } from './schema';

const NEWLINE = 0x0a;
/** Deflate expands a thousandfold at most, so a slice this small cannot become much at once. */
const SLICE_BYTES = 16 * 1024;

type Part = Uint8Array<ArrayBuffer>;

/** gzip of one line of JSON and then every RDB in it, in order. The JSON gives each one's length. */
export async function packArchive(archive: Archive): Promise<Blob> {
  const rdbs: Part[] = [];
  let rdbBytes = 0;
  const json = JSON.stringify({ format: FORMAT_VERSION, ...archive }, (name, value: unknown) => {
    if (name !== 'rdb') return value;
    const rdb = value as Part;
    rdbs.push(rdb);
    rdbBytes += rdb.length;
    return rdb.length;
  });
  const plain = new Blob([json, '\n', ...rdbs]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream('gzip'))).blob();
  // What could not be opened again is not handed out.
  if (
    plain.size - rdbBytes > LIMITS.jsonBytes ||
    rdbBytes > LIMITS.rdbBytes ||
    packed.size > LIMITS.fileBytes
  ) {
    throw new Refusal('too-large');
  }
  return packed;
}

/** Throws a `Refusal`. It never inflates more than the JSON has declared, nor more JSON than the limit. */
export async function unpackArchive(file: Blob, mostRequests = LIMITS.fileRequests): Promise<Archive> {
  if (file.size > LIMITS.fileBytes) throw new Refusal('too-large');
  try {
    const reader = slicesOf(await file.arrayBuffer())
      .pipeThrough(new DecompressionStream('gzip'))
      .getReader();
    const { line, rest } = await readLine(reader);
    const { input, rdbs } = parseLine(line);
    const archive = checkedArchive(input, mostRequests);
    await fill(rdbs, rest, reader);
    return archive;
  } catch (error) {
    throw new Refusal(reasonOf(error));
  }
}

function slicesOf(buffer: ArrayBuffer): ReadableStream<BufferSource> {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= buffer.byteLength) return controller.close();
      controller.enqueue(new Uint8Array(buffer.slice(offset, (offset += SLICE_BYTES))));
    },
  });
}

async function readLine(reader: ReadableStreamDefaultReader<Part>): Promise<{ line: string; rest: Part }> {
  const parts: Part[] = [];
  let length = 0;
  while (length <= LIMITS.jsonBytes) {
    const { value } = await reader.read();
    if (!value) throw new Refusal('damaged');
    const end = value.indexOf(NEWLINE);
    if (end !== -1) {
      return {
        line: await new Blob([...parts, value.subarray(0, end)]).text(),
        rest: value.subarray(end + 1),
      };
    }
    parts.push(value);
    length += value.length;
  }
  throw new Refusal('too-large');
}

/** Each RDB in the result is an empty array of its declared length, to be filled in the order of `rdbs`. */
function parseLine(line: string): { input: unknown; rdbs: Part[] } {
  const rdbs: Part[] = [];
  let declared = 0;
  const input: unknown = JSON.parse(line, (name, value: unknown) => {
    if (name !== 'rdb') return value;
    const length = value as number;
    if (!Number.isInteger(length)) throw new Refusal('damaged');
    if ((declared += length) > LIMITS.rdbBytes) throw new Refusal('too-large');
    rdbs.push(new Uint8Array(length));
    return rdbs.at(-1);
  });
  return { input, rdbs };
}

async function fill(rdbs: Part[], first: Part, reader: ReadableStreamDefaultReader<Part>): Promise<void> {
  let part = first;
  for (const rdb of rdbs) {
    for (let filled = 0; filled < rdb.length;) {
      if (part.length === 0) {
        const { value } = await reader.read();
        if (!value) throw new Refusal('damaged');
        part = value;
      }
      const taken = part.subarray(0, rdb.length - filled);
      rdb.set(taken, filled);
      filled += taken.length;
      part = part.subarray(taken.length);
    }
  }
  // Reading to the end is also what checks gzip's CRC.
  if (part.length > 0 || !(await reader.read()).done) throw new Refusal('damaged');
}

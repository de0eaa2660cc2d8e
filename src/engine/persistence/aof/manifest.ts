import type { Bytes } from '../../base/bytes';
import { quote, splitArguments } from '../../protocol/split-arguments';

const LONGEST_LINE = 1024;
const INVALID = 'Invalid AOF manifest file format';

export interface AofPart {
  readonly name: Bytes;
  readonly sequence: number;
}

/** The list of the files that make up an AOF. To load it is to load the base, and then each increment in turn. */
export interface Manifest {
  /** The dataset as it was when the latest rewrite began. */
  readonly base: AofPart | null;
  /** The commands since then. Only the last file is still written to. */
  readonly increments: readonly AofPart[];
  /** Replaced by a rewrite, and about to be deleted. */
  readonly history: readonly AofPart[];
}

export const EMPTY_MANIFEST: Manifest = { base: null, increments: [], history: [] };

export class ManifestError extends Error {
  constructor(reason: string, lineNumber?: number) {
    super(lineNumber === undefined ? reason : `${reason} (line ${lineNumber})`);
  }
}

/** In the order of loading. */
export function partsOf({ base, increments }: Manifest): AofPart[] {
  return base === null ? [...increments] : [base, ...increments];
}

export function formatManifest({ base, history, increments }: Manifest): Bytes {
  const linesOf = (parts: readonly AofPart[], type: string): Bytes =>
    parts.map(({ name, sequence }) => `file ${spellName(name)} seq ${sequence} type ${type}\n`).join('');
  return linesOf(base === null ? [] : [base], 'b') + linesOf(history, 'h') + linesOf(increments, 'i');
}

function spellName(name: Bytes): Bytes {
  return /[^!-~]|["'\\]/.test(name) ? quote(name) : name;
}

/** Throws `ManifestError`. No name that it returns can lead out of the AOF's folder. */
export function parseManifest(text: Bytes): Manifest {
  if (text === '') throw new ManifestError('Found an empty AOF manifest');
  let base: AofPart | null = null;
  const increments: AofPart[] = [];
  const history: AofPart[] = [];

  for (const [index, line] of text.split(/(?<=\n)/).entries()) {
    if (line.startsWith('#')) continue;
    const refuse = (reason: string): never => {
      throw new ManifestError(reason, index + 1);
    };
    const { type, ...part } = parseLine(line, refuse);
    if (type === 'b') {
      base = base === null ? part : refuse('Found duplicate base file information');
    } else if (type === 'i') {
      if (part.sequence <= (increments.at(-1)?.sequence ?? 0))
        refuse('Found a non-monotonic sequence number');
      increments.push(part);
    } else {
      history.push(type === 'h' ? part : refuse('Unknown AOF file type'));
    }
  }
  return { base, increments, history };
}

function parseLine(line: Bytes, refuse: (reason: string) => never): AofPart & { type: string } {
  if (!line.endsWith('\n') || line.length > LONGEST_LINE)
    refuse('The AOF manifest file contains too long line');
  const words = splitArguments(line) ?? refuse(INVALID);
  if (words.length % 2 === 1) refuse(INVALID);
  const fields = new Map<string, Bytes>();
  for (let index = 0; index < words.length; index += 2)
    fields.set(words[index].toLowerCase(), words[index + 1]);

  const name = fields.get('file') || refuse(INVALID);
  if (/[/\\\0]|^\.\.?$/.test(name)) refuse("File can't be a path, just a filename");
  return {
    name,
    sequence: parseInt(fields.get('seq') ?? '', 10) || refuse(INVALID),
    type: fields.get('type')?.[0] ?? refuse(INVALID),
  };
}

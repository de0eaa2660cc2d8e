import { type Bytes, bytesFromText } from '../../base/bytes';
import { mapReply, type Reply } from '../../protocol/reply';
import { subcommandsOf, titleOf } from '../commands';
import type { CommandDeclaration } from '../declaration';
import { formatGrammar, type Grammar, grammarOf, type Part, type ValueType } from '../grammar';
import { keySpecsOf } from '../key-specs';
import { SUMMARIES } from '../summaries/en';
import { summaryOf } from '../summaries/summary';
import { flagsReply } from './info-reply';

/** An argument in the form that COMMAND DOCS has, from which redis-cli builds its hints. */
interface DocArgument {
  name: string;
  type: string;
  token?: string;
  flags: string[];
  children?: DocArgument[];
}

const DOC_TYPES: Record<ValueType, string> = {
  string: 'string',
  int: 'integer',
  float: 'double',
  key: 'key',
  pattern: 'pattern',
  time: 'unix-time',
};

/** One command's entry in COMMAND DOCS. */
export function docsReply(command: CommandDeclaration, subcommands: readonly CommandDeclaration[]): Reply {
  const [summary, complexity] = summaryOf(command, SUMMARIES);
  const docFlags = [...(command.deprecated ? ['deprecated'] : []), ...(command.internal ? ['syscmd'] : [])];
  const docArguments = describeSequence(grammarOf(command));
  const subcommandDocs = subcommands.flatMap((subcommand) => [subcommand.name, docsReply(subcommand, [])]);
  return fieldsReply({
    summary: bytesFromText(summary),
    since: command.since,
    group: command.group,
    complexity: complexity && bytesFromText(complexity),
    doc_flags: docFlags.length > 0 ? flagsReply(docFlags) : undefined,
    deprecated_since: command.deprecated?.since,
    replaced_by: command.deprecated?.use,
    arguments: docArguments.length > 0 ? argumentsReply(docArguments, keySpecCounter(command)) : undefined,
    subcommands: subcommands.length > 0 ? mapReply(subcommandDocs) : undefined,
  });
}

/** The body of a container's HELP: each subcommand's usage, with its summary under it. */
export function helpLines(container: CommandDeclaration): Bytes[] {
  return subcommandsOf(container)
    .filter((subcommand) => !subcommand.name.endsWith('|help'))
    .flatMap((subcommand) => [
      `${titleOf(subcommand).split(' ')[1]} ${formatGrammar(grammarOf(subcommand))}`.trimEnd(),
      `    ${bytesFromText(summaryOf(subcommand, SUMMARIES)[0])}.`,
    ]);
}

function fieldsReply(fields: Record<string, Reply | undefined>): Reply {
  return mapReply(
    Object.entries(fields).flatMap(([name, value]) => (value === undefined ? [] : [name, value])),
  );
}

/** Key arguments and key specs come in the same order. Any keys past the last spec share it. */
function keySpecCounter(command: CommandDeclaration): () => number {
  let keysSeen = 0;
  return () => Math.min(keysSeen++, keySpecsOf(command).length - 1);
}

function argumentsReply(docArguments: DocArgument[], nextKeySpec: () => number): Reply {
  return docArguments.map(({ name, type, token, flags, children }) =>
    fieldsReply({
      name,
      type,
      key_spec_index: type === 'key' ? nextKeySpec() : undefined,
      token,
      flags: flags.length > 0 ? flagsReply(flags) : undefined,
      arguments: children && argumentsReply(children, nextKeySpec),
    }),
  );
}

/** COMMAND DOCS folds a token into the argument that it introduces: `EX seconds` is one argument. */
function describeSequence(grammar: Grammar): DocArgument[] {
  const described: DocArgument[] = [];
  for (const argument of grammar.map(describePart)) {
    const isIntroduced =
      described.at(-1)?.type === 'pure-token' &&
      described.at(-1)?.flags.length === 0 &&
      argument.token === undefined &&
      !argument.flags.includes('optional');
    described.push(isIntroduced ? { ...argument, token: described.pop()!.token } : argument);
  }
  return described;
}

function describePart(part: Part): DocArgument {
  switch (part.kind) {
    case 'token':
      return { name: part.text.toLowerCase() || 'empty', type: 'pure-token', token: part.text, flags: [] };
    case 'value':
      return { name: part.name, type: DOC_TYPES[part.type], flags: [] };
    case 'choice': {
      const branches = part.branches.map((branch) => combine('block', describeSequence(branch)));
      return withFlags(combine('oneof', branches), part.optional ? ['optional'] : []);
    }
    case 'repeat': {
      const repeated = describePart(part.part);
      return withFlags(
        repeated,
        repeated.token === undefined ? ['multiple'] : ['multiple', 'multiple_token'],
      );
    }
  }
}

function combine(type: 'block' | 'oneof', children: DocArgument[]): DocArgument {
  if (children.length === 1) return children[0];
  return { name: children.map((child) => child.name).join('_'), type, flags: [], children };
}

function withFlags(argument: DocArgument, flags: string[]): DocArgument {
  return { ...argument, flags: [...argument.flags, ...flags] };
}

import { type Bytes, upToNul } from '../base/bytes';
import { fail, wrongArity } from '../base/errors';
import { acceptsArgumentCount, commandCalledBy } from '../catalog/commands';
import { ACL_CATEGORIES } from '../catalog/declaration';
import { double, mapReply, OK, type Reply, setReply } from '../protocol/reply';
import { categoryNamed, commandsIn } from '../server/acl/command-rules';
import { joinSelectors } from '../server/acl/join-selectors';
import { hasSpaceOrNul } from '../server/acl/selector';
import type { User } from '../server/acl/user';
import type { Call, Handlers } from '../server/call';
import { integerArgument, keyword } from './arguments';
import { catalogHelp, subcommandSyntaxError } from './help';

const MAX_PASSWORD_BITS = 4096;

function mapOf(fields: Record<string, Reply>): Reply {
  return mapReply(Object.entries(fields).flat());
}

/** The one argument that may follow the subcommand. */
function optionalArgument(call: Call): Bytes | undefined {
  if (call.argv.length > 3) throw subcommandSyntaxError(call);
  return call.argv.at(2);
}

function setuser(call: Call): Reply {
  const { argv, server } = call;
  for (let position = 2; position < argv.length; position++) call.redact(position);
  if (hasSpaceOrNul(argv[2])) fail("ERR Usernames can't contain spaces or null characters");
  server.acl.setUser(argv[2], joinSelectors(argv.slice(3)));
  return OK;
}

function deluser({ argv, server }: Call): Reply {
  const names = argv.slice(2);
  if (names.map(upToNul).includes('default')) fail("ERR The 'default' user cannot be removed");
  return names.filter((name) => server.acl.deleteUser(name)).length;
}

function getuser({ argv, server }: Call): Reply {
  const user = server.acl.users.get(argv[2]);
  if (user === undefined) return null;
  const [root, ...others] = user.selectors.map((selector) => selector.describeParts());
  return mapOf({
    flags: setReply(user.flags),
    passwords: [...user.passwordHashes],
    ...root,
    selectors: others.map(mapOf),
  });
}

function usersByName({ server }: Call): User[] {
  return [...server.acl.users.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

function cat(call: Call): Reply {
  const name = optionalArgument(call);
  if (name === undefined) return ACL_CATEGORIES;
  const category =
    categoryNamed(keyword(name)) ?? fail(`ERR Unknown category '${upToNul(name).slice(0, 128)}'`);
  return commandsIn(category).map((command) => command.name);
}

function genpass(call: Call): Reply {
  const bits = integerArgument(optionalArgument(call) ?? '256');
  if (bits <= 0 || bits > MAX_PASSWORD_BITS) {
    fail(
      'ERR ACL GENPASS argument must be the number of bits for the output password, ' +
        `a positive number up to ${MAX_PASSWORD_BITS}`,
    );
  }
  const { host } = call.server;
  const digits = Math.ceil(bits / 4);
  return host.secretHex?.(digits) ?? host.random.hex(digits);
}

function log(call: Call): Reply {
  const entries = call.server.acl.log;
  const argument = optionalArgument(call) ?? '10';
  if (keyword(argument) === 'reset') {
    entries.length = 0;
    return OK;
  }
  return entries.slice(0, Math.max(integerArgument(argument), 0)).map(({ loggedAt, clientInfo, ...fields }) =>
    mapOf({
      ...fields,
      'age-seconds': double((call.keyspace.now - loggedAt) / 1000),
      'client-info': clientInfo,
    }),
  );
}

function dryrun(call: Call): Reply {
  const [, , name, ...argv] = call.argv;
  const user = call.server.acl.users.get(name) ?? fail(`ERR User '${upToNul(name)}' not found`);
  const command = commandCalledBy(argv) ?? fail(`ERR Command '${upToNul(argv[0])}' not found`);
  if (!acceptsArgumentCount(command, argv.length)) throw wrongArity(command.name);
  const denial = user.check(command, argv);
  if (denial === null) return OK;
  const verb = denial.reason === 'command' ? 'run' : 'access';
  return `This user has no permissions to ${verb} the '${upToNul(denial.object)}' ${denial.reason}`;
}

function withoutAclFile(): never {
  return fail(
    'ERR This Redis instance is not configured to use an ACL file. You may want to specify users via the ACL ' +
      'SETUSER command and then issue a CONFIG REWRITE (assuming you have a Redis configuration file set) in ' +
      'order to store users in the Redis configuration.',
  );
}

export const ACL_HANDLERS: Handlers = {
  'acl|cat': cat,
  'acl|deluser': deluser,
  'acl|dryrun': dryrun,
  'acl|genpass': genpass,
  'acl|getuser': getuser,
  'acl|help': catalogHelp,
  'acl|list': (call) => usersByName(call).map((user) => user.describe()),
  'acl|load': withoutAclFile,
  'acl|log': log,
  'acl|save': withoutAclFile,
  'acl|setuser': setuser,
  'acl|users': (call) => usersByName(call).map((user) => user.name),
  'acl|whoami': ({ client }) => client.user.name,
};

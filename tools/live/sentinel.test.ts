import { afterAll, beforeAll, expect, test } from 'vitest';
import { elementsOf, textOf, type WireReply } from '../oracle/wire-reply';
import { RealDeployment } from './deployment/real';
import { Scenario } from './sentinel/scenario';
import { SimulatedDeployment } from './deployment/simulated';

const realDeployment = new RealDeployment();
let real: Scenario;
let ours: Scenario;

beforeAll(async () => {
  real = await Scenario.start(realDeployment);
  ours = await Scenario.start(new SimulatedDeployment());
});
afterAll(() => realDeployment.stop());

/** Fields whose values are addresses, ids, ages or counts of the moment. */
const VARYING =
  /^(ip|port|runid|master-host|master-port|id|last-.*|.*-time|info-refresh|.*-offset|link-pending.*)$/;

/** A reply with its types, names and order, and the values that do not vary. */
function shapeOf(scenario: Scenario, reply: WireReply): unknown {
  if ('text' in reply) return reply.type + scenario.withNames(String(reply.text));
  const items = reply.items.map((item, index) => {
    const before = reply.items[index - 1];
    return index % 2 === 1 && 'text' in before && VARYING.test(before.text!)
      ? item.type
      : shapeOf(scenario, item);
  });
  // Redis lists instances in the order of a dict with a random seed.
  const isListOfInstances =
    items.length > 1 && items.every((item) => Array.isArray(item) && item[0] === '$name');
  return isListOfInstances ? items.sort() : items;
}

async function expectSameShape(line: string): Promise<void> {
  const shapeOn = async (scenario: Scenario) => shapeOf(scenario, await scenario.ask('leader', line));
  expect(await shapeOn(ours), line).toEqual(await shapeOn(real));
}

/** Port 0 is never dialled, so these masters stay as they are. */
const LINES = `
  PING · ROLE · HELLO 2 · GET a · MULTI · CONFIG GET port · PUBLISH news hi · PUBLISH __sentinel__:hello junk
  COMMAND COUNT · COMMAND INFO get sentinel|monitor sentinel|help · COMMAND GETKEYS GET a
  INFO sentinel · INFO memory · SENTINEL · SENTINEL NOPE · SENTINEL MYID · SENTINEL MYID x
  SENTINEL MASTERS · SENTINEL MASTER m · SENTINEL REPLICAS m · SENTINEL SLAVES m · SENTINEL SENTINELS m
  SENTINEL MASTER x · SENTINEL REPLICAS x · SENTINEL SENTINELS x · SENTINEL GET-MASTER-ADDR-BY-NAME x
  SENTINEL CKQUORUM m · SENTINEL CKQUORUM x · SENTINEL PENDING-SCRIPTS · SENTINEL FLUSHCONFIG
  SENTINEL DEBUG · SENTINEL DEBUG ask-period · SENTINEL DEBUG ask-period 0 · SENTINEL DEBUG nope 1
  SENTINEL CONFIG GET * · SENTINEL CONFIG GET ANNOUNCE-P* · SENTINEL CONFIG GET · SENTINEL CONFIG SET nope 1
  SENTINEL CONFIG SET announce-port 70000 · SENTINEL CONFIG SET announce-hostnames maybe
  SENTINEL CONFIG SET Announce-Hostnames NO · SENTINEL CONFIG SET sentinel-user "" · SENTINEL CONFIG GET *
  SENTINEL SIMULATE-FAILURE nope · SENTINEL SIMULATE-FAILURE crash-after-promotion · INFO sentinel
  SENTINEL SIMULATE-FAILURE help · SENTINEL INFO-CACHE · SENTINEL INFO-CACHE x
  SENTINEL MONITOR m 127.0.0.1 0 1 · SENTINEL MONITOR n 127.0.0.1 0 0 · SENTINEL MONITOR n 127.0.0.1 x 1
  SENTINEL MONITOR n 127.0.0.1 0 x · SENTINEL MONITOR n 127.0.0.1 70000 1 · SENTINEL MONITOR n localhost 0 1
  SENTINEL MONITOR n 127.0.0.1 0 2 · SENTINEL SET n down-after-milliseconds 600000 · SENTINEL MASTER n
  SENTINEL GET-MASTER-ADDR-BY-NAME n · SENTINEL INFO-CACHE n n x · SENTINEL CKQUORUM n · SENTINEL FAILOVER n
  SENTINEL SET n quorum 1 parallel-syncs 3 failover-timeout 0 · SENTINEL SET n quorum 5 nope 1
  SENTINEL SET n auth-pass secret auth-user · SENTINEL SET n notification-script /bin/true
  SENTINEL SET n rename-command CONFIG · SENTINEL SET n rename-command CONFIG "" · SENTINEL SET x quorum 1
  SENTINEL SET n rename-command CONFIG SETUP · SENTINEL SET n master-reboot-down-after-period -1
  SENTINEL MASTER n · SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 0 * · SENTINEL IS-MASTER-DOWN-BY-ADDR a b 0 *
  SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 1 first · SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 1 second
  SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 2 second · SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 1 first
  SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 1 9 first · SENTINEL RESET n* · SENTINEL RESET x
  SENTINEL IS-MASTER-DOWN-BY-ADDR 127.0.0.1 0 2 third · SENTINEL REMOVE n · SENTINEL REMOVE n · ROLE
`
  .trim()
  .split(/\s*[·\n]\s*/);

test('a Sentinel has the same commands, and they give the same replies and events', async () => {
  const heardReal = await real.members.leader.listen();
  const heardOurs = await ours.members.leader.listen();
  for (const line of LINES) await expectSameShape(line);

  const commandsOf = async (scenario: Scenario) =>
    elementsOf(await scenario.ask('leader', 'COMMAND LIST'))
      .map(textOf)
      .sort();
  expect(await commandsOf(ours)).toEqual(await commandsOf(real));
  await real.until('-monitor', () => heardReal().some((event) => event.startsWith('-monitor')));
  expect(heardOurs()).toEqual(heardReal());
});

/** Whether these come at all depends on which of two messages is first, or on a stall of the machine. */
const RACY = /^(-odown|[+-]role-change|\+new-epoch [12]$|[+-]sdown (slave|sentinel|master m <best>))/;

async function failOver(scenario: Scenario): Promise<Record<string, string[]>> {
  const { master, leader, voter, witness } = scenario.members;
  const heard = {
    leader: await leader.listen(),
    voter: await voter.listen(),
    witness: await witness.listen(),
  };
  const eventsOf = (name: keyof typeof heard): string[] =>
    heard[name]().map((event) => scenario.withNames(event));
  const untilEvent = (name: keyof typeof heard, start: string): Promise<void> =>
    scenario.until(start, () => eventsOf(name).some((event) => event.startsWith(start)));

  await master.kill();
  for (const name of ['voter', 'witness', 'leader'] as const) {
    await scenario.ask(name, 'SENTINEL SET m down-after-milliseconds 4000');
    await untilEvent(name, '+sdown master');
  }
  for (const name of ['leader', 'voter', 'witness'] as const) await untilEvent(name, '+slave slave <master>');

  // After the switch, the replicas are listed in the order of a dict.
  const inOrder = (events: string[]): string[] => [
    ...events.filter((event) => !RACY.test(event) && !event.startsWith('+slave ')),
    ...events.filter((event) => event.startsWith('+slave ')).sort(),
  ];
  // The news may reach a voter by way of the other one.
  const anySource = (event: string): string => event.replace(/(update-from sentinel) .* @/, '$1 @');
  const failover = { leader: inOrder(eventsOf('leader')), voter: inOrder(eventsOf('voter')).map(anySource) };

  await master.restart();
  const conversions = (): string[] =>
    (['leader', 'voter', 'witness'] as const)
      .flatMap(eventsOf)
      .filter((event) => event.startsWith('+convert'));
  await scenario.until('the old master to be converted', () => conversions().length > 0);
  await scenario.untilReply('leader', 'SENTINEL REPLICAS m', /("ok".*){2}/);
  return { ...failover, conversion: conversions().slice(0, 1) };
}

test('a failover brings the same events in the same order', async () => {
  const expected = await failOver(real);
  expect(expected.leader).toContain('+switch-master m <master> <best>');
  expect(await failOver(ours)).toEqual(expected);
  await expectSameShape('SENTINEL MASTER m');
});

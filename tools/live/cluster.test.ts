import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadScriptingFromDisk } from '../lua-wasm';
import { create, failBack, failOver, reshard, route } from './cluster/acts';
import { Scenario } from './cluster/scenario';
import { RealDeployment } from './deployment/real';
import { SimulatedDeployment } from './deployment/simulated';

const realDeployment = new RealDeployment();
let real: Scenario;
let ours: Scenario;

beforeAll(async () => {
  await loadScriptingFromDisk();
  real = await Scenario.start(realDeployment);
  ours = await Scenario.start(new SimulatedDeployment());
});
afterAll(() => realDeployment.stop());

// Each goes on from where the one before ended.
test.each([
  ['creating a cluster gives the same replies and tables', create, 'Slot 7 is already busy'],
  ['requests get the same redirections', route, 'MOVED 12182 <c.at>'],
  ['moving a slot gives the same replies at every step', reshard, 'ASK 5061 <b.at>'],
  ['a failover brings the same events in the same order', failOver, 'r logs Failover election won'],
  ['so does a manual failover', failBack, 'r logs Manual failover requested'],
])('%s', async (_, act, landmark) => {
  await act(real);
  await act(ours);
  const expected = real.transcript.splice(0);
  expect(expected.join('\n')).toContain(landmark);
  expect(ours.transcript.splice(0)).toEqual(expected);
});

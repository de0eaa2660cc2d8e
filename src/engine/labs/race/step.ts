import { isArrayReply, isErrorReply } from '../../protocol/reply';
import { type Actor, type Cast, threadAt } from './cast';
import {
  type Datum,
  evaluate,
  isPausing,
  isTrue,
  type Request,
  TIMER_RAN_OUT,
  type Variables,
  withValues,
} from './program';
import { datumOfReply, serve } from './requests';
import { type Exchange, type Process, type State, type Thread, type Transition, withProcess } from './state';

/** Runs the local lines from `line` on, and stops before one at which others could cut in. */
function runLocally({ lines }: Actor, line: number, process: Process): { line: number; process: Process } {
  while (line < lines.length) {
    const { condition, statement } = lines[line];
    if (isPausing(statement)) break;
    line++;
    if (condition === TIMER_RAN_OUT) {
      if (process.timerMs > 0) continue;
    } else if (condition !== null && !isTrue(evaluate(condition, process.variables))) continue;

    if (statement.kind === 'stop') line = lines.length;
    else if (statement.kind === 'goto') line = statement.line;
    else if (statement.kind === 'timer') process = { ...process, timerMs: statement.ms };
    else {
      const value = evaluate(statement.expression, process.variables);
      process = { ...process, variables: { ...process.variables, [statement.name]: value } };
    }
  }
  return { line, process };
}

function dataIn(answer: Exchange['answer'], count: number): Datum[] {
  if ('value' in answer) return [answer.value];
  if ('failure' in answer) return [];
  const { reply } = answer;
  return (count > 1 && isArrayReply(reply) ? reply : [reply]).map(datumOfReply);
}

function assigned(variables: Variables, { into, counts }: Request, answer: Exchange['answer']): Variables {
  const data = dataIn(answer, into.length);
  const result = { ...variables };
  into.forEach((name, index) => {
    const datum = data[index] ?? null;
    result[name] = counts ? Number(variables[name] ?? 0) + Number(isTrue(datum)) : datum;
  });
  return result;
}

/** These are exceptions, which no program here catches. */
function isFatal(answer: Exchange['answer']): boolean {
  return 'reply' in answer
    ? isErrorReply(answer.reply)
    : 'failure' in answer && answer.failure === 'session-expired';
}

/** What the thread's next step would do, even if its process is paused. Null if it has to wait, or has ended. */
export function step(cast: Cast, state: State, actor: Actor): Transition | null {
  const { index, client, lines, name } = actor;
  const thread = state.threads[index];
  if (thread.phase === 'done' || thread.sleepMs > 0 || state.processes[client].health === 'crashed')
    return null;

  const { line, process } = runLocally(actor, thread.line, state.processes[client]);
  const finish = (next: State, after: Thread, changed: Process, exchange?: Exchange): Transition => ({
    turn: { kind: 'step', thread: name },
    state: withProcess({ ...next, threads: next.threads.with(index, after) }, client, changed),
    line,
    exchange,
  });
  const goOn = (next: State, changed: Process, exchange?: Exchange): Transition => {
    const rest = runLocally(actor, line + 1, changed);
    return finish(next, threadAt(actor, rest.line), rest.process, exchange);
  };

  const { statement } = lines[line];
  if (statement.kind === 'wait' && !isTrue(evaluate(statement.until, process.variables))) return null;
  if (statement.kind !== 'request') return goOn(state, process);

  const { target } = statement;
  const text = withValues(statement.text, process.variables);
  const served = serve(cast, state, { client, target, node: thread.node, text });
  if (served === null) return null;
  const { answer } = served;
  const exchange = { target, node: target === 'each' ? thread.node + 1 : null, text, answer };
  if (isFatal(answer)) return finish(served.state, threadAt(actor, lines.length), process, exchange);

  const changed = { ...process, variables: assigned(process.variables, statement, answer) };
  if (target === 'each' && thread.node + 1 < state.redis.length) {
    return finish(served.state, { ...threadAt(actor, line), node: thread.node + 1 }, changed, exchange);
  }
  return goOn(served.state, changed, exchange);
}

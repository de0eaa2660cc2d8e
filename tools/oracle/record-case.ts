import type { Case, Step } from './case-file';
import { playCase } from './play-case';
import { startRealRedis } from './real-redis';
import { withServer } from './server';

/** The engine and the recordings have Arm's 128-bit long double. That of x86 has 80 bits. */
const SAME_LONG_DOUBLE = process.arch === 'arm64';
const DIGITS_IN_COMMON = 15;

/** The case with real Redis's replies. Where those differ only by this machine's long double, the old stay. */
export async function recordCase(script: Case): Promise<Case> {
  const played = await withServer(startRealRedis(), (server) => playCase(server, script));
  return SAME_LONG_DOUBLE ? played : keepRecordedDigits(script, played);
}

export function keepRecordedDigits(recorded: Case, played: Case): Case {
  if (!recorded.steps.some((step) => /incrbyfloat/i.test(step.line))) return played;
  const steps = played.steps.map((step, index) =>
    roundedReply(step) === roundedReply(recorded.steps[index]) ? recorded.steps[index] : step,
  );
  return { ...played, steps };
}

function roundedReply(step: Step): string {
  return step.replyLines
    .join(' ')
    .replace(/"(-?\d+(?:\.\d+)?)"/g, (_quoted, number: string) =>
      Number(number).toPrecision(DIGITS_IN_COMMON),
    );
}

import { expect, test } from 'vitest';
import { parseCaseFile, printCase } from '../oracle/case-file';
import { recordCase } from '../oracle/record-case';

const EVERY_KIND_OF_STEP = `== Every kind of step
2> BLPOP jobs 0
(no reply)
> RPUSH jobs "first job"
:1
2< ["jobs" "first job"]
2> BLPOP jobs 0.3
(no reply)
wait> 600
2< nil-array
resp3> SUBSCRIBE a b
push["subscribe" "a" :1]
push["subscribe" "b" :2]
> PUBLISH a hi
:1
resp3< push["message" "a" "hi"]
resp3 close>
> PUBLISH a hi
:0
varies> TIME
[<string> <string>]
> HSET h b 1 a 2
:2
unordered> HKEYS h
["a" "b"]
unordered-pairs> HGETALL h
["a" "2" "b" "1"]
2 raw> "PING\\r\\nQUIT\\r\\n"
+PONG
+OK
(connection closed)`;

test('the recorder fills in what each kind of step made Redis send', async () => {
  const [script] = parseCaseFile('example.txt', EVERY_KIND_OF_STEP).cases;
  const unrecorded = { ...script, steps: script.steps.map((step) => ({ ...step, replyLines: [] })) };
  expect(printCase(await recordCase(unrecorded))).toBe(EVERY_KIND_OF_STEP);
});

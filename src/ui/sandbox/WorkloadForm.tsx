import { type ReactNode, type SubmitEvent, useState } from 'react';
import { bytesFromText } from '../../engine/base/bytes';
import type { Workload } from '../../engine/world/action';
import { defineMessages, formatByteSize, useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import styles from './SandboxPage.module.css';

const messages = defineMessages({
  en: {
    prefix: 'Key prefix',
    keys: 'Keys',
    valueBytes: 'Bytes a value',
    ttl: 'TTL in seconds',
    none: 'none',
    requests: 'Reads',
    distribution: 'Spread',
    zipf: 'Zipf (hot keys)',
    uniform: 'Uniform',
    tooLarge: (limit: string) => `Nothing was run: the values may add up to ${limit} at most.`,
    fill: 'Fill',
    traffic: 'Run traffic',
    hint: 'Traffic reads as a cache’s client does, 1 ms apart: GET, then SET after a miss.',
  },
  zh: {
    prefix: '键前缀',
    keys: '键的数量',
    valueBytes: '值的字节数',
    ttl: 'TTL（秒）',
    none: '不过期',
    requests: '读取次数',
    distribution: '分布',
    zipf: 'Zipf（有热点）',
    uniform: '均匀',
    tooLarge: (limit) => `没有执行：所有值加起来最多 ${limit}。`,
    fill: '写入',
    traffic: '开始读取',
    hint: '读取方式和缓存客户端一样：每毫秒 GET 一次，未命中就 SET。',
  },
});

/** With the keys' own overhead, about as much as a world has room for. */
const MOST_VALUE_BYTES = 128 * 1024 * 1024;

function workloadFrom(form: FormData): Workload {
  const number = (name: string): number => Number(form.get(name));
  const shared = {
    prefix: bytesFromText(form.get('prefix') as string),
    valueBytes: number('valueBytes'),
    ttlMs: number('ttl') * 1000 || undefined,
  };
  if (form.get('kind') === 'fill') return { kind: 'fill', count: number('keys'), ...shared };
  const distribution = form.get('distribution') === 'zipf' ? 'zipf' : 'uniform';
  return {
    kind: 'traffic',
    keys: number('keys'),
    requests: number('requests'),
    distribution,
    gapMs: 1,
    ...shared,
  };
}

export function WorkloadForm(): ReactNode {
  const text = useMessages(messages);
  const session = useSession();
  const [tooLarge, setTooLarge] = useState(false);
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const workload = workloadFrom(new FormData(event.currentTarget, event.nativeEvent.submitter));
    const keys = workload.kind === 'fill' ? workload.count : Math.min(workload.keys, workload.requests);
    const fits = keys * workload.valueBytes <= MOST_VALUE_BYTES;
    setTooLarge(!fits);
    if (fits) void session.run([workload]);
  };
  return (
    <form className={styles.workload} onSubmit={submit}>
      <label>
        {text.prefix}
        <input name="prefix" defaultValue="user:" maxLength={100} spellCheck={false} />
      </label>
      <label>
        {text.keys}
        <input name="keys" type="number" required min={1} max={1_000_000} defaultValue={1000} />
      </label>
      <label>
        {text.valueBytes}
        <input name="valueBytes" type="number" required min={1} max={1_000_000} defaultValue={100} />
      </label>
      <label>
        {text.ttl}
        <input name="ttl" type="number" min={1} max={86_400} placeholder={text.none} />
      </label>
      <Button type="submit" name="kind" value="fill">
        {text.fill}
      </Button>
      {tooLarge && <p role="alert">{text.tooLarge(formatByteSize(MOST_VALUE_BYTES))}</p>}
      <label>
        {text.requests}
        <input name="requests" type="number" required min={1} max={1_000_000} defaultValue={10_000} />
      </label>
      <label>
        {text.distribution}
        <select name="distribution">
          <option value="zipf">{text.zipf}</option>
          <option value="uniform">{text.uniform}</option>
        </select>
      </label>
      <Button type="submit" name="kind" value="traffic">
        {text.traffic}
      </Button>
      <p>{text.hint}</p>
    </form>
  );
}

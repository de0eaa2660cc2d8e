import type { ReactNode } from 'react';
import type { TrafficPicture } from '../../../engine/labs/traffic/picture';
import { defineMessages, formatNumber, formatPercent, useMessages } from '../../i18n';
import { Button } from '../../widgets/Button';
import styles from './Traffic.module.css';

const messages = defineMessages({
  en: {
    how: 'Under an LFU policy every key has a rough counter of its use. redis-cli --hotkeys walks the keys with SCAN and asks OBJECT FREQ of each.',
    find: 'Find the hot keys',
    key: 'Key',
    requests: 'Real requests',
    share: 'Of all',
  },
  zh: {
    how: '在 LFU 策略下，每个键都有一个粗略的访问计数。redis-cli --hotkeys 就是用 SCAN 遍历所有键，再逐个执行 OBJECT FREQ。',
    find: '查找热点键',
    key: '键',
    requests: '实际请求数',
    share: '占比',
  },
});

export function HotKeys({
  picture: { runs, progress },
  onFind,
}: {
  picture: TrafficPicture;
  onFind: () => void;
}): ReactNode {
  const text = useMessages(messages);
  if (runs[0].hotKeys === null) {
    return (
      <p className={styles.note}>
        {text.how}{' '}
        <Button disabled={progress < 1} onClick={onFind}>
          {text.find}
        </Button>
      </p>
    );
  }
  return (
    <div className={styles.sideBySide}>
      {runs.map(({ hotKeys, totals }, index) => (
        <table key={index} className={styles.table}>
          <thead>
            <tr>
              <th>{text.key}</th>
              <th>OBJECT FREQ</th>
              <th>{text.requests}</th>
              <th>{text.share}</th>
            </tr>
          </thead>
          <tbody>
            {hotKeys?.map(({ key, frequency, requests }) => (
              <tr key={key}>
                <th scope="row">
                  <code>{key}</code>
                </th>
                <td>{frequency}</td>
                <td>{formatNumber(requests)}</td>
                <td>{formatPercent(requests / totals.customers, 1)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

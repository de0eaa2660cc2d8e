import { type ReactNode, useState } from 'react';
import type { RedisFormat } from '../../worker/redis-files';
import { useMessages } from '../i18n';
import { useSession } from '../state/hooks';
import { Button } from '../widgets/Button';
import { download } from '../widgets/download';
import { Dialog } from './Dialog';
import styles from './Files.module.css';
import { MESSAGES } from './messages';

const FILES: { format: RedisFormat; name: string; command: string }[] = [
  { format: 'rdb', name: 'dump.rdb', command: 'redis-server --dir .' },
  { format: 'aof', name: 'appendonly.aof', command: 'redis-server --dir . --appendonly yes' },
];

/** Offers the data of the node that is shown as files for a real Redis, and says how to start one from them. */
export function DownloadButton(): ReactNode {
  const text = useMessages(MESSAGES);
  const session = useSession();
  const [isOpen, setOpen] = useState(false);
  const [isDown, setDown] = useState(false);

  async function save(format: RedisFormat, name: string): Promise<void> {
    await session.enqueue(async () => {
      const file = await session.engine.redisFile(session.id, format, Date.now());
      setDown(file === null);
      if (file !== null) download(name, file);
    });
  }

  function close(): void {
    setOpen(false);
    setDown(false);
  }

  return (
    <>
      <Button title={text.downloadTitle} onClick={() => setOpen(true)}>
        {text.download}
      </Button>
      {isOpen && (
        <Dialog title={text.downloadTitle} onClose={close}>
          <p>{text.howToStart}</p>
          {FILES.map(({ format, name, command }) => (
            <section key={format} className={styles.format}>
              <Button variant="primary" onClick={() => void save(format, name)}>
                {text.downloadFile(name)}
              </Button>
              <p>{text.formats[format]}</p>
              <pre>{command}</pre>
            </section>
          ))}
          {isDown && <p role="alert">{text.isDown}</p>}
          <p className={styles.aside}>{text.ttlsMoved}</p>
          <footer>
            <Button onClick={close}>{text.close}</Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}

import { type ReactNode, useEffect, useState } from 'react';
import { defineMessages, useMessages } from '../i18n';
import { startSandbox } from '../sandbox/start';
import { createSession } from '../state/sessions';
import { ENGINE_VERSION } from '../storage/engine-version';
import type { RefusalReason } from '../storage/format/limits';
import type { SavedWorld } from '../storage/format/schema';
import { adoptAsSandbox } from '../storage/keeper';
import { MESSAGES } from '../storage/messages';
import type { Opened } from '../storage/open-world';
import styles from '../storage/Storage.module.css';
import { Button } from '../widgets/Button';
import { Notice } from '../widgets/Notice';
import { Workbench } from '../workbench/Workbench';
import { worldOfPayload } from './link';
import { openShared } from './open-shared';
import { useOpenedFile } from './opened-file';
import { ShareButton } from './ShareButton';

const messages = defineMessages({
  en: {
    title: 'Shared with you',
    intro:
      'Scrub through its history or type your own commands. Nothing here touches your sandbox, and nothing is saved unless you keep it.',
    replays: {
      same: 'Replayed here, it ends in exactly the data that the sender had.',
      differs:
        'Replayed here, it ends in other data than the sender had, so what you see may not be what they saw.',
      skipped: 'The replay was cut short, so you see the sender’s data without its history.',
    },
    fromData:
      'Replayed here, it ends in other data than the sender had, so you see their saved data without its history.',
    versions: (theirs: string, ours: string) => `It was made with Rehash ${theirs}; this is ${ours}.`,
    keep: 'Keep as a sandbox',
    keepHint: 'Your present sandbox stays under “Other sandboxes”',
    refused: 'This cannot be opened',
    unchanged: 'Your own sandbox is untouched.',
    noFile: 'A file is shown only until the page is reloaded. Open it again from the sandbox.',
    toSandbox: 'Go to your sandbox',
  },
  zh: {
    title: '别人分享的内容',
    intro: '可以拖动时间线查看历史，也可以输入自己的命令。这里的操作不会影响你的沙盒；不点保留就不会保存。',
    replays: {
      same: '在这里重放得到的数据与分享者的完全一致。',
      differs: '在这里重放得到的数据与分享者的不同，你看到的可能不是对方看到的。',
      skipped: '重放被中止，因此只显示分享者的数据，没有历史。',
    },
    fromData: '在这里重放得到的数据与分享者的不同，因此只显示对方保存的数据，没有历史。',
    versions: (theirs, ours) => `它由 Rehash ${theirs} 生成，当前版本是 ${ours}。`,
    keep: '保留为沙盒',
    keepHint: '你现在的沙盒会留在“其他沙盒”里',
    refused: '无法打开',
    unchanged: '你自己的沙盒没有任何改动。',
    noFile: '文件只在刷新页面之前显示。请回到沙盒重新打开。',
    toSandbox: '回到我的沙盒',
  },
});

const session = createSession('shared');

function Refused({ reason }: { reason: string }): ReactNode {
  const text = useMessages(messages);
  return (
    <Notice role="alert">
      <h1>{text.refused}</h1>
      <p>
        {reason} {text.unchanged}
      </p>
      <a href="#/sandbox">{text.toSandbox}</a>
    </Notice>
  );
}

function Verdict({ opened: { world, replay } }: { opened: Opened }): ReactNode {
  const text = useMessages(messages);
  const isFromData = replay === 'differs' && world.checkpoint === null;
  if (replay === 'same' && world.checkpoint === null) return null;
  return (
    <p
      className={styles.verdict}
      data-same={replay === 'same'}
      role={replay === 'same' ? undefined : 'alert'}
    >
      {isFromData ? text.fromData : text.replays[replay]}{' '}
      {world.engine !== ENGINE_VERSION && text.versions(world.engine, ENGINE_VERSION)}
    </p>
  );
}

function Actions({ opened }: { opened: Opened }): ReactNode {
  const text = useMessages(messages);
  const currentWorld = async (): Promise<SavedWorld> => ({
    ...opened.world,
    ...(await session.engine.snapshot(session.id)),
    engine: ENGINE_VERSION,
    log: [...session.travel.journal.log],
  });
  async function keep(): Promise<void> {
    const world = await session.enqueue(currentWorld);
    if (!world) return;
    startSandbox();
    void adoptAsSandbox(world);
    location.hash = '#/sandbox';
  }
  return (
    <div className={styles.actions}>
      <ShareButton currentWorld={currentWorld} />
      <Button title={text.keepHint} onClick={() => void keep()}>
        {text.keep}
      </Button>
    </div>
  );
}

/** A world from a link or, with no payload, from the file that was just opened. It has a worker of its own. */
export function SharedPage({ payload }: { payload?: string }): ReactNode {
  const text = useMessages(messages);
  const { refusals } = useMessages(MESSAGES);
  const file = useOpenedFile((state) => state.world);
  const [result, setResult] = useState<Opened | RefusalReason | null>(null);
  const hasSource = payload !== undefined || file !== null;

  useEffect(() => {
    if (!hasSource) return;
    let isCurrent = true;
    setResult(null);
    session.showPane('stage');
    void openShared(session, async () => (payload === undefined ? file! : worldOfPayload(payload))).then(
      (opened) => isCurrent && setResult(opened),
    );
    return () => void (isCurrent = false);
  }, [payload, file, hasSource]);

  if (!hasSource) return <Refused reason={text.noFile} />;
  if (typeof result === 'string') return <Refused reason={refusals[result]} />;
  const warning = result && result.replay !== 'same' && <Verdict opened={result} />;
  return (
    <Workbench session={session} sideTitle={text.title} banner={warning}>
      <div className={styles.shared}>
        <h1>{text.title}</h1>
        <p>{text.intro}</p>
        {result && <Verdict opened={result} />}
        {result && <Actions opened={result} />}
      </div>
    </Workbench>
  );
}

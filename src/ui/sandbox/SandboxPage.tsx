import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { lessonLink } from '../app/route';
import { TopicCard } from '../home/TopicCard';
import { type Topic, TOPICS } from '../home/topics';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { sessions } from '../state/sessions';
import { viewNamed } from '../views/lookup';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Workbench } from '../workbench/Workbench';
import styles from './SandboxPage.module.css';
import { startSandbox } from './start';

const WorkloadForm = lazy(() => import('../workloads/WorkloadForm'));

const messages = defineMessages({
  en: {
    title: 'Sandbox',
    intro: 'Your own Redis, saved in this browser as you go. Demos and lessons never touch it.',
    toTry: 'Things to try',
    workload: 'Workload',
    lesson: 'Take the lesson',
  },
  zh: {
    title: '沙盒',
    intro: '属于你自己的 Redis，随时自动保存在这个浏览器里。演示和课程都不会改动它。',
    toTry: '试一试',
    workload: '模拟负载',
    lesson: '学这一课',
  },
});

const StoragePanel = lazy(async () => ({ default: (await import('../storage/StoragePanel')).StoragePanel }));

const session = sessions.sandbox;

function ThingsToTry({ topic }: { topic: Topic }): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  const view = viewNamed(topic.view);
  const submit = (line: string): void => {
    session.showPane('stage');
    void session.submit(line);
  };
  return (
    <>
      <div className={styles.lines}>
        {topic.lines.map((line) => (
          <button key={line} onClick={() => submit(line)}>
            <code>{line}</code>
            <Icon name="play" />
          </button>
        ))}
      </div>
      <Button onClick={() => void session.runExample(view)}>{view.text[language].example}</Button>
      <a className={styles.lesson} href={lessonLink(topic.lesson)}>
        {text.lesson} <Icon name="arrow" />
      </a>
    </>
  );
}

export function SandboxPage(): ReactNode {
  const text = useMessages(messages);
  const [openTopic, setOpenTopic] = useState<Topic | null>(null);

  useEffect(startSandbox, []);

  const toggle = (topic: Topic): void => {
    setOpenTopic(topic === openTopic ? null : topic);
    if (topic === openTopic) return;
    session.showPanel(null);
    session.player.selectView(topic.view);
  };

  return (
    <Workbench session={session} sideTitle={text.toTry}>
      <div className={styles.sandbox}>
        <h1>{text.title}</h1>
        <p className={styles.intro}>{text.intro}</p>
        <div className={styles.storage}>
          <Suspense>
            <StoragePanel />
          </Suspense>
        </div>
        <h2>{text.toTry}</h2>
        {TOPICS.map((topic) => (
          <TopicCard
            key={topic.lesson}
            topic={topic}
            open={topic === openTopic}
            onChoose={() => toggle(topic)}
          >
            <ThingsToTry topic={topic} />
          </TopicCard>
        ))}
        <h2>{text.workload}</h2>
        <Suspense>
          <WorkloadForm />
        </Suspense>
      </div>
    </Workbench>
  );
}

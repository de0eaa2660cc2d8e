import { type ReactNode, useEffect, useState } from 'react';
import { lessonLink } from '../app/route';
import { defineMessages, useLanguage, useMessages } from '../i18n';
import { sessions } from '../state/sessions';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Workbench } from '../workbench/Workbench';
import { rehashDemo } from './demos/rehash';
import { type DemoProgress, Director } from './director';
import styles from './HomePage.module.css';
import { TopicCard } from './TopicCard';
import { type Topic, TOPICS } from './topics';

const messages = defineMessages({
  en: {
    demos: 'Demos',
    title: 'See inside Redis',
    intro:
      'A working re-creation of Redis runs in this page. Watch a demo, or type a command and see what it sets off.',
    firstLesson: 'Start the first lesson',
    lesson: 'Take the lesson',
    replay: 'Replay',
    next: 'Next demo',
    yielded: 'The demo has stopped: this Redis is yours now.',
  },
  zh: {
    demos: '演示',
    title: '看见 Redis 的内部',
    intro: '这个页面里运行着一个复刻的 Redis。看一段演示，或者随手敲一条命令，看看它在内部引发了什么。',
    firstLesson: '从第一课开始',
    lesson: '学这一课',
    replay: '重播',
    next: '下一个演示',
    yielded: '演示已停止，这个 Redis 现在交给你。',
  },
});

const FIRST_LESSON = 'strings';
const session = sessions.demo;

export function HomePage(): ReactNode {
  const text = useMessages(messages);
  const language = useLanguage();
  // A new object each time, so that choosing the same topic again replays it.
  const [showing, setShowing] = useState({ topic: TOPICS[0], demo: rehashDemo });
  const [progress, setProgress] = useState<DemoProgress>({ beat: 0, state: 'playing' });
  const { topic, demo } = showing;
  const nextTopic = TOPICS[(TOPICS.indexOf(topic) + 1) % TOPICS.length];
  const choose = (chosen: Topic): void =>
    void chosen.loadDemo().then((loaded) => setShowing({ topic: chosen, demo: loaded }));

  useEffect(() => {
    const director = new Director(session, setProgress);
    session.showPane('stage');
    void director.play(showing.demo);
    return () => director.stop();
  }, [showing]);

  const ended = progress.state !== 'playing';
  const links = (
    <div className={styles.links}>
      {progress.state === 'finished' && (
        <Button data-cue onClick={() => choose(nextTopic)}>
          {text.next}
        </Button>
      )}
      {ended && <Button onClick={() => choose(topic)}>{text.replay}</Button>}
      <a href={lessonLink(topic.lesson)}>
        {text.lesson} <Icon name="arrow" />
      </a>
    </div>
  );
  const banner = ended ? links : <p className={styles.caption}>{demo.beats[progress.beat]?.say[language]}</p>;

  return (
    <Workbench session={session} sideTitle={text.demos} banner={banner}>
      <div className={styles.home}>
        <h1>{text.title}</h1>
        <p className={styles.intro}>{text.intro}</p>
        <a className={styles.start} href={lessonLink(FIRST_LESSON)}>
          {text.firstLesson} <Icon name="arrow" />
        </a>
        <div className={styles.topics}>
          {TOPICS.map((each) => (
            <TopicCard key={each.lesson} topic={each} open={each === topic} onChoose={() => choose(each)}>
              <ol className={styles.beats}>
                {demo.beats.map((beat, index) => (
                  <li key={index} aria-current={index === progress.beat && !ended ? 'step' : undefined}>
                    {beat.say[language]}
                  </li>
                ))}
              </ol>
              {progress.state === 'yielded' && <p className={styles.yielded}>{text.yielded}</p>}
              {links}
            </TopicCard>
          ))}
        </div>
      </div>
    </Workbench>
  );
}

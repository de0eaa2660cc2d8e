import { type ReactNode, useState } from 'react';
import { CHAPTERS } from '../../lessons/chapters';
import { COURSE } from '../../lessons/course';
import type { Prose } from '../../lessons/prose';
import { lessonLink } from '../app/route';
import { useLanguage, useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { COURSE_MESSAGES } from './course-messages';
import { MESSAGES } from './messages';
import { Passage } from './Passage';
import styles from './RevisionSheet.module.css';
import { Text } from './Text';
import { useTranslations } from './use-translations';

/** `leftOut` names chapters, and the parts `followUps` and `claims`. */
function Answers({ id, prose, leftOut }: { id: string; prose: Prose; leftOut: string[] }): ReactNode {
  const text = useMessages(MESSAGES);
  const { answer, versions, followUps } = prose.interview;
  const claims = prose.steps.flatMap(({ blocks }) => blocks.filter((block) => block.kind === 'claim'));
  return (
    <article>
      <header>
        <a href={lessonLink(id)}>{prose.title}</a>
        <h3>{prose.question}</h3>
      </header>
      <Passage blocks={answer} />
      <div className={styles.versions}>
        <Passage blocks={versions} />
      </div>
      {!leftOut.includes('followUps') &&
        followUps.map((followUp, index) => (
          <section key={index}>
            <h4>
              <Text content={followUp.question} />
            </h4>
            <Passage blocks={followUp.answer} />
          </section>
        ))}
      {!leftOut.includes('claims') &&
        claims.map(({ verdict, claim, truth }, index) => (
          <section key={index}>
            <h4 className={styles.claim}>
              <b>{text.verdicts[verdict]}</b>{' '}
              <q>
                <Text content={claim} />
              </q>
            </h4>
            <Passage blocks={truth} />
          </section>
        ))}
    </article>
  );
}

export default function RevisionSheet(): ReactNode {
  const text = useMessages(COURSE_MESSAGES);
  const lessonText = useMessages(MESSAGES);
  const language = useLanguage();
  const texts = useTranslations(COURSE);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const parts = [
    ...CHAPTERS.map(({ id, title }) => [id, title[language]]),
    ['followUps', lessonText.followUps],
    ['claims', text.claims],
  ];
  return (
    <div className={styles.sheet}>
      <h1>{text.sheetTitle}</h1>
      <p className={styles.intro}>{text.sheetIntro}</p>
      <div className={styles.controls} role="group" aria-label={text.include}>
        {parts.map(([part, label]) => (
          <label key={part}>
            <input
              type="checkbox"
              checked={!leftOut.includes(part)}
              onChange={({ target }) =>
                setLeftOut(target.checked ? leftOut.filter((other) => other !== part) : [...leftOut, part])
              }
            />
            {label}
          </label>
        ))}
        <Button variant="primary" onClick={() => print()}>
          {text.print}
        </Button>
      </div>
      <div className={styles.chapters}>
        {CHAPTERS.filter(({ id }) => !leftOut.includes(id)).map((chapter) => (
          <section key={chapter.id}>
            <h2>
              {CHAPTERS.indexOf(chapter) + 1}. {chapter.title[language]}
            </h2>
            {COURSE.map(
              (entry, index) =>
                entry.chapter === chapter && (
                  <Answers key={entry.id} id={entry.id} prose={texts[index][language]} leftOut={leftOut} />
                ),
            )}
          </section>
        ))}
      </div>
    </div>
  );
}

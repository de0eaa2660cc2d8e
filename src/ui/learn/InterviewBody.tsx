import type { ReactNode } from 'react';
import type { Prose } from '../../lessons/prose';
import { lessonLink } from '../app/route';
import { useMessages } from '../i18n';
import { ClaimBox } from './Boxes';
import styles from './Lesson.module.css';
import { MESSAGES } from './messages';
import { Passage } from './Passage';
import { Text } from './Text';

/** The lesson's answers and its popular claims, for a reader who may have done none of the steps. */
export function InterviewBody({ lesson, prose }: { lesson: string; prose: Prose }): ReactNode {
  const text = useMessages(MESSAGES);
  const { answer, versions, followUps } = prose.interview;
  return (
    <>
      <h2>{text.interview}</h2>
      <section className={styles.answer}>
        <h3>{text.answer}</h3>
        <Passage blocks={answer} />
      </section>
      <section className={styles.versions}>
        <h3>{text.versions}</h3>
        <Passage blocks={versions} />
      </section>
      <h3>{text.followUps}</h3>
      {followUps.map((followUp, index) => (
        <section key={index} className={styles.followUp}>
          <h4>
            <Text content={followUp.question} />
          </h4>
          <Passage blocks={followUp.answer} />
        </section>
      ))}
      {prose.steps.flatMap(({ id, blocks }, index) =>
        blocks
          .filter((block) => block.kind === 'claim')
          .map((claim, place) => (
            <ClaimBox key={`${id} ${place}`} {...claim}>
              <a href={lessonLink(lesson, index + 1)}>{text.seeIt(index + 1)}</a>
            </ClaimBox>
          )),
      )}
    </>
  );
}

import { type ReactNode, useState } from 'react';
import { CHAPTERS } from '../../lessons/chapters';
import { ROUND_LENGTH } from '../../lessons/drill/deal';
import { useLanguage, useMessages } from '../i18n';
import page from '../learn/CoursePage.module.css';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import styles from './Menu.module.css';
import { MESSAGES } from './messages';
import { readReviews, storedReviews, timesUntilDue } from './reviews';
import { freshSeed, lessonsIn, roundLink } from './round-link';
import { MINUTES_PER_QUESTION } from './use-countdown';

function Ways({ chapters }: { chapters: string[] }): ReactNode {
  const text = useMessages(MESSAGES);
  const [seed, setSeed] = useState(freshSeed);
  const intros = {
    practice: text.practiceIntro(ROUND_LENGTH),
    mock: text.mockIntro(ROUND_LENGTH, ROUND_LENGTH * MINUTES_PER_QUESTION),
  };
  return (
    <div className={styles.ways}>
      {(['practice', 'mock'] as const).map((mode) => (
        <section key={mode}>
          <h2>{text.modes[mode]}</h2>
          <p>{intros[mode]}</p>
          <a className={page.resume} href={roundLink({ mode, chapters })}>
            {text.start[mode]} <Icon name="arrow" />
          </a>
        </section>
      ))}
      <section>
        <h2>{text.forClass}</h2>
        <p>{text.classIntro}</p>
        <div className={styles.link}>
          <input
            readOnly
            aria-label={text.classLink}
            value={new URL(roundLink({ mode: 'mock', chapters, seed }), location.href).href}
            onFocus={(event) => event.target.select()}
          />
          <Button onClick={() => setSeed(freshSeed())}>{text.otherQuestions}</Button>
        </div>
      </section>
    </div>
  );
}

export function Menu(): ReactNode {
  const text = useMessages(MESSAGES);
  const language = useLanguage();
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const dueIn = [...timesUntilDue(readReviews(storedReviews.use()))];
  const chosen = CHAPTERS.map(({ id }) => id).filter((id) => !leftOut.includes(id));
  const toggle = (id: string): void =>
    setLeftOut(leftOut.includes(id) ? leftOut.filter((other) => other !== id) : [...leftOut, id]);
  const standingIn = (chapter: string): string => {
    const lessons = lessonsIn({ chapters: [chapter] });
    const answered = dueIn.filter(([question]) => lessons.some(({ id }) => question.startsWith(`${id}/`)));
    return text.standing(answered.length, answered.filter(([, wait]) => wait <= 0).length);
  };
  return (
    <div className={page.course}>
      <h1>{text.drill}</h1>
      <p className={page.intro}>{text.intro}</p>
      <fieldset className={styles.chapters}>
        <legend>
          {text.chapters}
          <Button variant="quiet" onClick={() => setLeftOut(leftOut.length === 0 ? chosen : [])}>
            {leftOut.length === 0 ? text.selectNone : text.selectAll}
          </Button>
        </legend>
        {CHAPTERS.map(({ id, title }) => (
          <label key={id}>
            <input type="checkbox" checked={chosen.includes(id)} onChange={() => toggle(id)} />
            <b>{title[language]}</b>
            <small>{standingIn(id)}</small>
          </label>
        ))}
      </fieldset>
      {chosen.length > 0 ? <Ways chapters={chosen} /> : <p role="status">{text.chooseOne}</p>}
    </div>
  );
}

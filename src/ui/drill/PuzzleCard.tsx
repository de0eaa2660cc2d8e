import { type ReactNode, useEffect, useState } from 'react';
import { type Mark, wholeNumberIn } from '../../lessons/drill/marks';
import type { Puzzle } from '../../lessons/drill/pose';
import type { PuzzleName } from '../../lessons/drill/puzzle-list';
import { useMessages } from '../i18n';
import { Script } from '../learn/Script';
import { Button } from '../widgets/Button';
import { Icon } from '../widgets/Icon';
import { Bench, play, session } from './Bench';
import { MESSAGES } from './messages';
import { type CardProps, Choices, Feedback, Sheet, Worded } from './parts';
import styles from './Round.module.css';

function usePuzzle(name: PuzzleName, seed: number): Puzzle | null {
  const [puzzle, setPuzzle] = useState<Puzzle | null>(null);
  useEffect(() => {
    let isShown = true;
    session.showPane('side');
    void session
      .enqueue(() => session.engine.pose(name, seed))
      .then(async (posed) => {
        if (!posed || !isShown) return;
        await session.load({ seed, setup: posed.setup, ...posed.stageBeforeGuess });
        setPuzzle(posed);
      });
    return () => {
      isShown = false;
    };
  }, [name, seed]);
  return puzzle;
}

function NumberForm({
  isAnswered,
  onAnswer,
}: {
  isAnswered: boolean;
  onAnswer: (number: string) => void;
}): ReactNode {
  const text = useMessages(MESSAGES);
  const [typed, setTyped] = useState('');
  const [isRefused, setRefused] = useState(false);
  return (
    <form
      className={styles.number}
      onSubmit={(event) => {
        event.preventDefault();
        const number = wholeNumberIn(typed);
        setRefused(number === null);
        if (number !== null) onAnswer(number);
      }}
    >
      <input
        aria-label={text.yourAnswer}
        placeholder={text.yourAnswer}
        autoComplete="off"
        disabled={isAnswered}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <Button type="submit" disabled={isAnswered}>
        {text.check}
      </Button>
      {isRefused && !isAnswered && <p role="alert">{text.needsNumber}</p>}
    </form>
  );
}

function Posed({ puzzle, mark, onMark }: Pick<CardProps, 'mark' | 'onMark'> & { puzzle: Puzzle }): ReactNode {
  const text = useMessages(MESSAGES);
  const [guess, setGuess] = useState<string | null>(null);
  const markOf = (answer: string | null): Mark => (answer === puzzle.answer ? 'right' : 'wrong');
  const answerWith = (answer: string | null): void => {
    setGuess(answer);
    onMark(markOf(answer));
    if (markOf(answer) === 'wrong') void play(puzzle);
  };
  return (
    <>
      <p className={styles.question}>
        <Worded text={puzzle.question} />
      </p>
      <Script cues={puzzle.cues} />
      {puzzle.options ? (
        <Choices
          choices={puzzle.options}
          label={(option) => <code>{option}</code>}
          onChoose={answerWith}
          markOf={
            mark && ((option) => ([guess, puzzle.answer].includes(option) ? markOf(option) : undefined))
          }
        />
      ) : (
        <NumberForm isAnswered={mark !== undefined} onAnswer={answerWith} />
      )}
      {mark ? (
        <Feedback mark={mark}>
          <p>
            {text.redisSays} <code>{puzzle.answer}</code>
          </p>
          <p>
            <Worded text={puzzle.why} />
          </p>
          <Button onClick={() => void play(puzzle)}>
            <Icon name="play" /> {mark === 'right' ? text.seeItRun : text.watchAgain}
          </Button>
        </Feedback>
      ) : (
        <Button variant="quiet" onClick={() => answerWith(null)}>
          {text.giveUp}
        </Button>
      )}
    </>
  );
}

export function PuzzleCard({
  name,
  seed,
  ...card
}: CardProps & { name: PuzzleName; seed: number }): ReactNode {
  const text = useMessages(MESSAGES);
  const puzzle = usePuzzle(name, seed);
  const summary =
    puzzle &&
    (card.mark ? (
      `${text.marks[card.mark]} · ${text.redisSays} ${puzzle.answer}`
    ) : (
      <Worded text={puzzle.question} />
    ));
  return (
    <Bench summary={summary}>
      <Sheet {...card}>{puzzle && <Posed {...card} puzzle={puzzle} />}</Sheet>
    </Bench>
  );
}

import { type ReactNode, useEffect } from 'react';
import type { Block, StepProse } from '../../lessons/prose';
import { useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { ClaimBox, Goals, PredictBox, TaskBox } from './Boxes';
import styles from './Lesson.module.css';
import { MESSAGES } from './messages';
import { Passage } from './Passage';
import { finishStep } from './progress';
import { useStep, useStepPlayer } from './step-context';

function StepBlock({ block }: { block: Block }): ReactNode {
  if (block.kind === 'predict') return <PredictBox {...block} />;
  if (block.kind === 'task') return <TaskBox {...block} />;
  return block.kind === 'claim' ? <ClaimBox {...block} /> : <Passage blocks={[block]} />;
}

/** What follows a prediction would give its answer away, so it waits for the guess. */
function useVisibleBlocks({ blocks }: StepProse): Block[] {
  const { verdict } = useStep();
  const prediction = blocks.findIndex((block) => block.kind === 'predict');
  return prediction < 0 || verdict ? blocks : blocks.slice(0, prediction + 1);
}

export function StepBody({ lesson, step }: { lesson: string; step: StepProse }): ReactNode {
  const { snapshot, verdict } = useStep();
  const isFinished =
    snapshot !== null &&
    step.blocks.every((block) => {
      if (block.kind === 'task') return snapshot.metGoals.length === block.goals.length;
      return block.kind !== 'predict' || verdict !== null;
    });
  useEffect(() => {
    if (isFinished) finishStep(lesson, step.id);
  }, [isFinished, lesson, step.id]);

  return (
    <>
      <h2>{step.title}</h2>
      {useVisibleBlocks(step).map((block, index) => (
        <StepBlock key={index} block={block} />
      ))}
    </>
  );
}

export function DetourNotice(): ReactNode {
  const text = useMessages(MESSAGES);
  const { detour } = useStep();
  return <div aria-live="polite">{detour && <p className={styles.detour}>{text.detours[detour]}</p>}</div>;
}

/** On a phone the stage hides the lesson, so this keeps the goals or the verdict in sight. */
export function StepBanner({ step }: { step: StepProse }): ReactNode {
  const text = useMessages(MESSAGES);
  const { session } = useStepPlayer();
  const { guess, verdict } = useStep();
  const task = useVisibleBlocks(step).find((block) => block.kind === 'task');
  const remark = guess && verdict && (guess === verdict.option ? text.right : text.wrong);
  return (
    <div className={styles.banner}>
      <div tabIndex={0}>
        {remark && <strong>{remark}</strong>}
        {task ? <Goals goals={task.goals} /> : !remark && step.title}
        <DetourNotice />
      </div>
      <Button onClick={() => session.showPane('side')}>{text.backToLesson}</Button>
    </div>
  );
}

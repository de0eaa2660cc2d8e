import { type ReactNode, useEffect, useId, useRef } from 'react';
import { createPortal } from 'react-dom';
import styles from './Files.module.css';

interface DialogProps {
  title: string;
  /** For Escape. */
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog. It stands outside the panes, which a phone hides in turn. */
export function Dialog({ title, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const titleId = useId();

  useEffect(() => {
    const opener = document.activeElement;
    dialog.current!.showModal();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);

  // A new title comes with new buttons, so a screen reader starts again from the top.
  useEffect(() => heading.current!.focus(), [title]);

  return createPortal(
    <dialog ref={dialog} className={styles.dialog} aria-labelledby={titleId} onClose={onClose}>
      <h2 ref={heading} id={titleId} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </dialog>,
    document.body,
  );
}

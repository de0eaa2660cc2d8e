import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { useMessages } from '../i18n';
import { Button } from '../widgets/Button';
import { MESSAGES } from './messages';
import { openFiles } from './opening';

function pick({ target }: ChangeEvent<HTMLInputElement>): void {
  if (target.files?.length) void openFiles([...target.files]);
  target.value = '';
}

export function OpenButton({ label }: { label: string }): ReactNode {
  const text = useMessages(MESSAGES);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button title={text.openHint} onClick={() => picker.current!.click()}>
        {label}
      </Button>
      <input ref={picker} type="file" multiple aria-label={label} hidden onChange={pick} />
    </>
  );
}

import type { MouseEvent } from 'react';

/** For a button that disappears once it is pressed, and would drop the keyboard's focus at the top of the page. */
export function passFocusBack({ currentTarget }: MouseEvent<HTMLElement>): void {
  const { previousElementSibling } = currentTarget;
  if (previousElementSibling instanceof HTMLElement) previousElementSibling.focus();
}

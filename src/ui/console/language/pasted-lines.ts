const PROMPT = /^\s*(?:redis ?)?(?:[\w.-]+:\d+)?(?:\[\d+\])?(?:\(TX\))?>(?: |$)/;

/**
 * The commands in pasted text. If any line starts with a prompt, the text is a transcript, and the lines
 * without one are its replies. Blank lines and comments are dropped.
 */
export function pastedCommands(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  const prompted = lines.filter((line) => PROMPT.test(line)).map((line) => line.replace(PROMPT, ''));
  return (prompted.length > 0 ? prompted : lines)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !/^(#|\/\/)/.test(line));
}

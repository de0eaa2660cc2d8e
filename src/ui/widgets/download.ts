/** Hands the browser a file to save. */
export function download(name: string, content: Blob): void {
  const anchor = document.createElement('a');
  anchor.href = URL.createObjectURL(content);
  anchor.download = name;
  anchor.click();
  // Safari reads the file some time after the click.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

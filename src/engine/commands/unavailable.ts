/** The error for something that real Redis would do and Rehash does not, so that it never pretends to. */
export function cannot(what: string): string {
  return `ERR Rehash cannot ${what}`;
}

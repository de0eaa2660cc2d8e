export interface Limit {
  name: string;
  min: number;
  max: number;
}

/** Throws a RangeError that names the number at fault. */
export function checkLimit(name: string, value: number | undefined, min: number, max: number): void {
  if (value !== undefined && !(value >= min && value <= max)) {
    throw new RangeError(`${name} must be between ${min} and ${max}`);
  }
}

/** Only an error's message crosses from the worker, so the page reads the limit from there to translate it. */
export function limitIn(message: string): Limit | null {
  const match = /^(\w+) must be between (\d+) and (\d+)$/.exec(message);
  return match && { name: match[1], min: Number(match[2]), max: Number(match[3]) };
}

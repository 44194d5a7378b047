// Chooses the name that titles a route's film.

/** What programs call a track, or its file, that the user has not named. */
const PLACEHOLDER =
  /^((new|untitled|unnamed|active|current|tracks?|routes?|path|log|file|activity|course|doc|export|map|data|gps|gpx)\b|[\d\s:#./_-])*$/i;

/** A date with its time, a UUID, or the number that a browser gives to a second download. */
const STAMP = /\d{4}-\d\d-\d\d([T\s_-]\d\d([.:_-]?\d\d){1,2}Z?(?![a-z\d]))?|[\da-f]{8}(-[\da-f]{4,12}){4}|\(\d+\)/gi;

/** More digits than a year has. */
const isSerialNumber = (word: string) => word.replaceAll(/\D/g, "").length > 4;

/** The name, or nothing if a program chose it. */
export const meaningfulName = (name: string): string => (PLACEHOLDER.test(name) ? "" : name.trim());

/** "Lake Como" for `2024-05-01_Lake_Como.gpx`, and nothing for `activity_1234567.fit`. */
export function nameFromFile(path: string): string {
  const stem = path.replaceAll(/^.*[/\\]|\.\w+$/g, "").replaceAll(STAMP, " ");
  // Where other separators are in use, a hyphen belongs to its word.
  const words = stem.split(/[\s_]/.test(stem.trim()) ? /[\s_]/ : /[\s-]/).map((word) => word.replace(/^-+|-+$/, ""));
  const name = meaningfulName(words.filter((word) => word && !isSerialNumber(word)).join(" "));
  return name.replace(/^./u, (first) => first.toUpperCase());
}

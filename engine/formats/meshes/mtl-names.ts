// The names of the files that OBJ and MTL statements refer to.

/** One option of a texture statement, such as "-s 2 2 1 ". */
const OPTION = /^-(imfchan\s+\w|type\s+\w+|[a-z]+(?:\s+(?:[-+.\d]+(?:e[-+]?\d+)?|on|off)(?=\s))+)\s+/i;

const forwardSlashes = (path: string) => path.replaceAll("\\", "/");

/** A statement may name several files, but exporters also write one name that has spaces. */
export const libraryNames = (statement: string): string[] => forwardSlashes(statement).split(/(?<=\.mtl)\s+/i);

/** A texture statement's arguments: the file's name, and each option's values. */
export function parseMap(statement: string) {
  const options: Record<string, string[] | undefined> = {};
  let path = statement;
  for (let found; (found = OPTION.exec(path)); path = path.slice(found[0].length)) {
    const [name, ...values] = found[1].split(/\s+/);
    options[name.toLowerCase()] = values;
  }
  return { path: forwardSlashes(path), options };
}

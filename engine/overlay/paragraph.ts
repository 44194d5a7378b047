// Breaks text into lines, and sets them as shapes.

import type { Font, OverlayFrame, Shape } from "./sprite.ts";

interface Paragraph {
  lines: string[];
  font: Font;
  lineHeight: number;
  width: number;
  height: number;
}

interface Limits {
  maxWidth: number;
  /** What is left over becomes an ellipsis. */
  maxLines: number;
  /** In ems. */
  leading?: number;
  /** Makes the lines about equally long. */
  balance?: boolean;
}

/** Far more than a frame can show. It bounds the work that a hostile level can ask for. */
const MAX_CHARACTERS = 4000;
/** Inter's, in ems. */
const CAP_HEIGHT = 0.727;

const graphemes = (text: string) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);

/** Breaks at spaces. A word that is too long, as a sentence of Chinese is, breaks between characters. */
function wrap(text: string, fits: (line: string) => boolean): string[] {
  if (fits(text)) return [text];
  const lines = [""];
  for (const word of text.split(/(?<= )(?! )/))
    for (const piece of fits(word.trimEnd()) ? [word] : graphemes(word)) {
      const line = lines.pop()!;
      if (line === "" || fits((line + piece).trimEnd())) lines.push(line + piece);
      else lines.push(line.trimEnd(), piece);
    }
  return lines;
}

export function paragraph({ measure }: OverlayFrame, text: string, font: Font, limits: Limits): Paragraph {
  const { maxWidth, maxLines, leading = 1.3, balance } = limits;
  const given = text.slice(0, MAX_CHARACTERS).normalize().split(/\r?\n/);
  const wrapTo = (width: number) => given.flatMap((each) => wrap(each, (line) => measure(line, font) <= width));
  let lines = wrapTo(maxWidth);
  if (lines.length > maxLines) {
    const last = graphemes(lines[maxLines - 1]);
    while (last.length > 0 && measure(`${last.join("")}…`, font) > maxWidth) last.pop();
    lines = [...lines.slice(0, maxLines - 1), `${last.join("").trimEnd()}…`];
  } else if (balance && lines.length > given.length) {
    const longestWord = Math.max(...given.flatMap((each) => each.split(" ")).map((word) => measure(word, font)));
    const narrowest = Math.max(maxWidth / 2, longestWord <= maxWidth ? longestWord : 0);
    for (let width = 0.95 * maxWidth; width > narrowest; width *= 0.95) {
      const narrower = wrapTo(width);
      if (narrower.length > lines.length) break;
      lines = narrower;
    }
  }
  const lineHeight = leading * font.size;
  const width = Math.max(...lines.map((line) => measure(line, font)));
  return { lines, font, lineHeight, width, height: lines.length * lineHeight };
}

/** `x` is the left, middle or right of each line, as `align` says. Capitals are centred in their line. */
export function setLines(
  { lines, font, lineHeight }: Paragraph,
  x: number,
  top: number,
  style: Pick<Shape, "fill" | "shadows"> & { align: "left" | "center" | "right" },
): Shape[] {
  const baseline = top + (lineHeight + CAP_HEIGHT * font.size) / 2;
  return lines.map((text, i) => ({ text, font, x, baseline: baseline + i * lineHeight, ...style }));
}

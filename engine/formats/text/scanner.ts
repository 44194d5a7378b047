// A cursor over the bytes of a text file. It reads numbers in place, with no string for each line or word, and works
// out a line number only when there is an error to report.

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const HASH = 35;
export const COMMA = 44;
export const MINUS = 45;
const DOT = 46;
export const SLASH = 47;
const PLUS = 43;
const ZERO = 48;

const POWERS = Float64Array.from({ length: 23 }, (_, i) => Number(`1e${i}`));
const PROGRESS_STEP = 1 << 21;
const utf8 = new TextDecoder();

export class Scanner {
  readonly bytes: Uint8Array;
  at = 0;
  decimalMark = DOT;
  private reportedAt = 0;
  private readonly onProgress: (fraction: number) => void;

  constructor(bytes: Uint8Array, onProgress: (fraction: number) => void) {
    this.bytes = bytes;
    this.onProgress = onProgress;
    if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) this.at = 3;
  }

  /** The end of the file reads as the end of a line. */
  peek(at = this.at): number {
    return at < this.bytes.length ? this.bytes[at] : LF;
  }

  /** Skips blanks, and says whether anything but a comment is left on this line. */
  hasTokenOnLine(): boolean {
    let byte = this.peek();
    while (byte <= SPACE && byte !== LF && byte !== CR) byte = this.peek(++this.at);
    return byte > SPACE && byte !== HASH;
  }

  /** Skips blanks, comments and line ends, and says whether anything is left. */
  hasToken(): boolean {
    while (!this.hasTokenOnLine()) {
      if (this.at >= this.bytes.length) return false;
      this.skipLine();
    }
    return true;
  }

  /** Moves just past the next line end. */
  skipLine(): void {
    this.at = this.lineEnd() + 1;
    if (this.at - this.reportedAt > PROGRESS_STEP) {
      this.reportedAt = this.at;
      this.onProgress(Math.min(1, this.at / this.bytes.length));
    }
  }

  lineEnd(at = this.at): number {
    for (let byte = this.peek(at); byte !== LF && byte !== CR;) byte = this.peek(++at);
    return at;
  }

  /** Reads the number at the cursor. Where there is none, gives NaN and stays put. */
  tryNumber(): number {
    // Past the end a byte is undefined, which is no digit, sign or mark.
    const { bytes } = this;
    let at = this.at;
    let byte = bytes[at];
    const negative = byte === MINUS;
    if (negative || byte === PLUS) byte = bytes[++at];
    const start = at;
    let value = 0;
    for (; isDigit(byte); byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    let exponent = 0;
    if (byte === this.decimalMark) {
      for (byte = bytes[++at]; isDigit(byte); byte = bytes[++at]) {
        if (value > 1e17) continue;
        value = value * 10 + (byte - ZERO);
        exponent--;
      }
      if (at === start + 1) return NaN;
    } else if (at === start) return NaN;
    this.at = at;
    if ((byte | 32) === 101) exponent += this.exponent();
    if (exponent !== 0) value = exponent < 0 && exponent > -23 ? value / POWERS[-exponent] : value * 10 ** exponent;
    return negative ? -value : value;
  }

  /** Reads a number that stands alone and fits a 32-bit float. */
  number(): number {
    const start = this.at;
    const value = this.tryNumber();
    const next = this.peek();
    if (Math.abs(value) < 3.5e38 && (next <= SPACE || next === HASH)) return value;
    this.at = start;
    throw this.error(`${quoted(this.token())} is not a number`, start);
  }

  /** Reads the run of digits at the cursor, or gives -1 where there is none. */
  digits(): number {
    const { bytes } = this;
    let at = this.at;
    let value = 0;
    for (let byte = bytes[at]; isDigit(byte); byte = bytes[++at]) value = value * 10 + (byte - ZERO);
    if (at === this.at) return -1;
    this.at = at;
    return value;
  }

  token(): string {
    const start = this.at;
    while (this.peek() > SPACE) this.at++;
    return this.text(start, this.at);
  }

  restOfLine(): string {
    return this.text(this.at, (this.at = this.lineEnd())).trim();
  }

  text(start: number, end: number): string {
    return utf8.decode(this.bytes.subarray(start, Math.min(end, start + 65536)));
  }

  /** The end of the file counts as being on the last line that holds anything. */
  line(at = this.at): number {
    if (at >= this.bytes.length) at = this.bytes.findLastIndex((byte) => byte > SPACE);
    let line = 1;
    for (let i = 0; i < at; i++) if (this.bytes[i] === LF || (this.bytes[i] === CR && this.bytes[i + 1] !== LF)) line++;
    return line;
  }

  error(message: string, at = this.at): Error {
    return new Error(`line ${this.line(at)}: ${message}`);
  }

  private exponent(): number {
    const start = this.at++;
    const sign = this.peek();
    if (sign === MINUS || sign === PLUS) this.at++;
    const size = this.digits();
    if (size >= 0) return sign === MINUS ? -size : size;
    this.at = start;
    return 0;
  }
}

export const isDigit = (byte: number): boolean => byte >= 48 && byte <= 57;

export const quoted = (text: string): string => JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}...` : text);

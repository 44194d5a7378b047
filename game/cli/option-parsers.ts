// Reads the values of the command line's options.

import { InvalidArgumentError } from "commander";

function refuse(advice: string): never {
  throw new InvalidArgumentError(advice);
}

export const list = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function pairs(text: string, earlier: [string, string][] = []): [string, string][] {
  const at = text.indexOf("=");
  if (at < 1) refuse("It needs a name, then =, then a value.");
  return [...earlier, [text.slice(0, at).trim(), text.slice(at + 1)]];
}

/** A fraction such as 30000/1001 will do. */
export function number(text: string): number {
  const [value, over = 1, ...more] = text.split("/").map((part) => (part.trim() ? Number(part) : NaN));
  return Number.isFinite(value / over) && more.length === 0 ? value / over : refuse("It needs a number.");
}

export function size(text: string): [number, number] {
  const [, width, height] =
    /^(\d+)[x×](\d+)$/i.exec(text) ?? refuse("It needs a width and a height, such as 1280x720.");
  return [Number(width), Number(height)];
}

export const port = (text: string): number =>
  /^\d+$/.test(text) && Number(text) < 65_536 ? Number(text) : refuse("It needs a whole number from 0 to 65535.");

/** The name may itself hold an @. */
export function labels(text: string, earlier: object[] = []): object[] {
  const at = text.lastIndexOf("@");
  const name = text.slice(0, Math.max(0, at)).trim();
  if (!name) refuse('It needs a name, then @, then a place, such as "Summit@46.2,-121.49".');
  return [...earlier, { name, at: place(text.slice(at + 1)) }];
}

export function place(text: string): { lat: number; lon: number } {
  const [lat, lon, ...more] = text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
  const isValid = Math.abs(lat) <= 90 && Math.abs(lon) <= 180 && more.length === 0;
  return isValid ? { lat, lon } : refuse("It needs a latitude, then a longitude, in degrees, such as 46.2,-121.49.");
}

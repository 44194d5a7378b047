// Formats names and values for display.

import { fileNameOf } from "ridgeline/tools";

/** "textureFilter" becomes "Texture filter". */
export function humanize(name: string): string {
  const words = name.replaceAll(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** At most that many significant digits, but never fewer than the whole part has. */
export function formatNumber(value: number, digits = 5): string {
  return String(Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

export function hex(color: readonly number[]): string {
  const rgb = color.reduce((sum, channel) => 256 * sum + Math.round(255 * channel), 0);
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/** "1:05" */
export const minutes = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function formatValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "string") return fileNameOf(value) || "none";
  return Array.isArray(value) ? value.map(formatValue).join(", ") || "none" : "Custom";
}

const KEY_NAMES: Record<string, string | undefined> = {
  " ": "Space",
  Escape: "Esc",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  "-": "−",
};

export const formatKey = (key: string): string => KEY_NAMES[key] ?? humanize(key);

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ["GB", 1e9] : bytes >= 1e6 ? ["MB", 1e6] : ["kB", 1e3];
  return `${formatNumber(bytes / size, 2)} ${unit}`;
}

export const formatDate = (time: number): string =>
  new Date(time).toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

// A progress bar on one line of a terminal.

import type { RecordingProgress } from "ridgeline";

const WIDEST_BAR = 40;

export function duration(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min`;
  return minutes > 0 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.ceil(seconds)} s`;
}

export function progressLine({ done, frames, secondsLeft }: RecordingProgress, columns: number): string {
  const count = `${String(done).padStart(String(frames).length)}/${frames} frames`;
  const left = secondsLeft === undefined ? "" : `, ${duration(secondsLeft)} left`;
  const room = Math.max(0, Math.min(WIDEST_BAR, columns - `${count}, 59 min 59 s left`.length - 2));
  const filled = Math.floor((room * done) / frames);
  return `${"█".repeat(filled)}${"░".repeat(room - filled)} ${count}${left}`.slice(0, columns - 1);
}

export function showDownload(fraction: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\rDownloading tiles: ${Math.floor(100 * fraction)}%\x1b[K`);
}

/** With no progress, clears the line. */
export function showProgress(progress?: RecordingProgress): void {
  const { stderr } = process;
  if (stderr.isTTY) stderr.write(`\r${progress ? progressLine(progress, stderr.columns || 80) : ""}\x1b[K`);
}

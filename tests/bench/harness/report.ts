// One workload's result as a table for people.

const figure = (value) =>
  typeof value === "number"
    ? value.toLocaleString("en", Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })
    : value;

const listed = (details) =>
  Object.entries(details)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name} ${figure(value)}`)
    .join(", ");

function cellsOf(name, { median, min, max, samples, psnr, fault, ...details }, unit) {
  return [
    name,
    `${figure(median)} ${unit}`,
    samples?.length > 1 ? `${figure(min)} to ${figure(max)}, n=${samples.length}` : "",
    psnr === undefined ? "" : `${figure(psnr)} dB`,
    [listed(details), fault && `FAULT: ${fault}`].filter(Boolean).join("; "),
  ];
}

export function tableOf({
  workload,
  what,
  ratio,
  spread,
  bestPeer,
  target,
  also = {},
  rows = {},
  unit = "ms",
  ...rest
}) {
  const lines = Object.entries(rows).map(([name, row]) => cellsOf(name, row, unit));
  const widthOf = (column) => Math.max(...lines.map((cells) => cells[column].length));
  const padded = (cell, column) => (column === 1 ? cell.padStart(widthOf(1)) : cell.padEnd(widthOf(column)));
  const verdict =
    ratio !== null && `ratio ${figure(ratio)}${spread ? ` (${spread})` : ""} over ${bestPeer} (target ${target})`;
  return [
    `\n${workload}: ${rest.error ? `FAILED: ${rest.error}` : what} [${rest.tookSeconds} s]`,
    ...lines.map((cells) => `  ${cells.map(padded).join("  ").trimEnd()}`),
    ...[verdict, listed(also)].filter(Boolean).map((line) => `  => ${line}`),
  ].join("\n");
}

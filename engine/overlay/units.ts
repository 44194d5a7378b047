// Lengths in words. The format is fixed, so that a film is the same on every machine.

export type UnitSystem = "metric" | "imperial";
export type Quantity = [value: string, unit: string];

const [FOOT, MILE] = [0.3048, 1609.344];

const grouped = (value: number, decimals: number) =>
  value
    .toFixed(decimals)
    .replace(/^-(?=[0.]*$)/, "")
    .replace("-", "−")
    .replace(/\B(?=(\d{3})+(\.|$))/g, ",");

export const formatHeight = (metres: number, system: UnitSystem): Quantity =>
  system === "metric" ? [grouped(metres, 0), "m"] : [grouped(metres / FOOT, 0), "ft"];

/** The whole length decides the decimals, so that a running distance keeps its form. */
export function formatDistance(metres: number, system: UnitSystem, whole = metres): Quantity {
  const [size, unit] = system === "metric" ? [1000, "km"] : [MILE, "mi"];
  return [grouped(metres / size, whole < 2 * size ? 2 : whole < 200 * size ? 1 : 0), unit];
}

// Units of height.

/** The survey foot is two parts in a million longer than this one, and counts as the same. */
export const UNITS = {
  metres: { metres: 1, symbol: "m" },
  feet: { metres: 0.3048, symbol: "ft" },
  kilometres: { metres: 1000, symbol: "km" },
  decimetres: { metres: 0.1, symbol: "dm" },
  centimetres: { metres: 0.01, symbol: "cm" },
  millimetres: { metres: 0.001, symbol: "mm" },
};
export type Unit = keyof typeof UNITS;

export const UNIT_NAMES = Object.keys(UNITS) as [Unit, ...Unit[]];

export const unitOfLength = (metres?: number | null): Unit | undefined =>
  UNIT_NAMES.find((unit) => Math.abs(UNITS[unit].metres / metres! - 1) < 1e-4);

/** The unit that a label such as "cm", "Meters" or "US survey foot" names. */
export function unitOfLabel(label = ""): Unit | undefined {
  if (/ft|feet|foot/i.test(label)) return "feet";
  const word = /[a-z]*/.exec(label.trim().toLowerCase())![0].replace(/(er|re)s?$/, "res");
  return UNIT_NAMES.find((unit) => word === unit || word === UNITS[unit].symbol);
}

/** Such as " m", to follow a height; or nothing, if the unit is unknown. */
export function unitSuffix(metresPerUnit?: number | null): string {
  const unit = unitOfLength(metresPerUnit);
  return unit ? ` ${UNITS[unit].symbol}` : "";
}

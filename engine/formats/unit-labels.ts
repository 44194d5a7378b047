// Reads units from what files call them, and labels heights with them.

import { type Unit, UNIT_NAMES, UNITS } from "./units.ts";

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

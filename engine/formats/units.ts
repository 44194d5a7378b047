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

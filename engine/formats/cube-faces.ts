// Sorts the six pictures of a sky by the names that they usually come with.

/** In the order of WebGL's cube-map faces. Front is +Z, as in Unity and most tutorials. */
const faces = [
  { axis: "+x", words: ["right", "rt"] },
  { axis: "-x", words: ["left", "lf"] },
  { axis: "+y", words: ["top", "up"] },
  { axis: "-y", words: ["bottom", "down", "dn"] },
  { axis: "+z", words: ["front", "ft"] },
  { axis: "-z", words: ["back", "bk"] },
];

const patterns = faces.map(({ axis: [sign, letter], words }) => {
  const spelled = sign === "+" ? "pos|positive|plus" : "neg|negative|minus";
  const short = sign === "+" ? "p" : "n";
  const forms = [
    `(${spelled})[-_ ]?${letter}`,
    `${letter}[-_ ]?(${spelled})`,
    short + letter,
    letter + short,
    ...words,
  ];
  return new RegExp(
    `(?<![a-z])(${forms.join("|")})(?![a-z])|\\${sign}${letter}(?![a-z+-])|(?<![a-z])${letter}\\${sign}$`,
    "g",
  );
});

/** Which face, from 0 for +x to 5 for -z, a file's name stands for; or -1. The last matching word decides. */
export function cubeFaceOf(name: string): number {
  const stem = name
    .replace(/.*[/\\]|\.\w+$/g, "")
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase();
  let [face, faceEnd, faceLength] = [-1, 0, 0];
  patterns.forEach((pattern, i) => {
    for (const match of stem.matchAll(pattern)) {
      const [index, length] = [match.index, match[0].length];
      const end = index + length;
      // The longer match wins a tie, so that pos-x is not read as -x.
      if (end > faceEnd || (end === faceEnd && length > faceLength)) [face, faceEnd, faceLength] = [i, end, length];
    }
  });
  return face;
}

/** The six names in the order +x, -x, +y, -y, +z, -z. Other names are ignored. Throws if a face is missing or doubled. */
export function cubeFaces(names: readonly string[]): string[] {
  const found = faces.map((_, face) => names.filter((name) => cubeFaceOf(name) === face));
  const label = ({ axis, words }: (typeof faces)[number]) => `${axis} (${words[0]})`;
  const missing = faces.filter((_, face) => found[face].length === 0).map(label);
  if (missing.length > 0) throw new Error(`A sky needs six faces, but no file is named for ${missing.join(", ")}`);
  const doubled = found.findIndex((files) => files.length > 1);
  if (doubled >= 0)
    throw new Error(`${found[doubled].join(" and ")} are both named for the ${label(faces[doubled])} face`);
  return found.flat();
}

// The shipped font, Inter. Each script's file is fetched when text first needs it; other scripts use the system's fonts.

import type { Assets, ModuleLoader } from "../core/assets.ts";
import type { Font } from "./sprite.ts";

const [FAMILY, TABULAR] = ["Ridgeline Inter", "Ridgeline Inter Tabular"];

let loaded = 0;
/** Rises when a font arrives, after which text must be painted again. */
export const loadedFonts = (): number => loaded;

type FontFile = () => Promise<{ default: string }>;

function subset(ranges: string, file: FontFile, hasDigits = false): { pattern: RegExp; load: ModuleLoader<true> } {
  async function load() {
    const source = `url("${(await file()).default}")`;
    const weight = "100 900";
    const faces = [new FontFace(FAMILY, source, { weight, unicodeRange: ranges.replaceAll(/(^|,)/g, "$1U+") })];
    // A canvas has no font-variant-numeric.
    if (hasDigits)
      faces.push(new FontFace(TABULAR, source, { weight, unicodeRange: "U+30-39", featureSettings: '"tnum"' }));
    for (const face of await Promise.all(faces.map((each) => each.load()))) document.fonts.add(face);
    widths.clear();
    loaded++;
    return true as const;
  }
  const pattern = new RegExp(`[${ranges.replaceAll(/\w+/g, "\\u{$&}").replaceAll(",", "")}]`, "u");
  return { pattern, load };
}

// prettier-ignore
const SUBSETS = [
  subset("0-FF,131,152-153,2BB-2BC,2000-2122,2191-2212", () => import("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url"), true),
  subset("100-130,132-151,154-2BA,1E00-1E9F", () => import("@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?url")),
  subset("1EA0-1EF9", () => import("@fontsource-variable/inter/files/inter-vietnamese-wght-normal.woff2?url")),
  subset("370-3FF", () => import("@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?url")),
  subset("400-45F,490-491", () => import("@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?url")),
  subset("460-48F,492-52F", () => import("@fontsource-variable/inter/files/inter-cyrillic-ext-wght-normal.woff2?url")),
];

/** Starts loading what the text needs, and says whether all of it is here. `assets.settled()` waits for it. */
export function requestFont(assets: Assets, text: string): boolean {
  const composed = text.normalize();
  return SUBSETS.map(({ pattern, load }) => !pattern.test(composed) || assets.module(load)).every(Boolean);
}

export function setFont(context: CanvasTextDrawingStyles, { size, weight, tracking = 0, tabular }: Font): void {
  context.font = `${weight} ${size}px ${tabular ? `"${TABULAR}",` : ""}"${FAMILY}",system-ui,sans-serif`;
  context.letterSpacing = `${tracking * size}px`;
  // Unhinted, so that a line has the same proportions at every size.
  context.textRendering = "geometricPrecision";
}

const MAX_CACHED_WIDTHS = 20_000;
const widths = new Map<string, number>();
let measuringContext: OffscreenCanvasRenderingContext2D | undefined;

export function measure(text: string, font: Font): number {
  const key = `${font.size} ${font.weight} ${font.tracking} ${font.tabular} ${text}`;
  if (!widths.has(key)) {
    if (widths.size >= MAX_CACHED_WIDTHS) widths.clear();
    setFont((measuringContext ??= new OffscreenCanvas(1, 1).getContext("2d")!), font);
    widths.set(key, measuringContext.measureText(text).width);
  }
  return widths.get(key)!;
}

// A link's content and its text. A link is untrusted, so its size is limited as it is unpacked, and it is then validated.

import * as v from "valibot";
import { settingsSchema } from "../core/fields.ts";
import { addressOf, readStream } from "../level/fetch.ts";
import { textsIn } from "../level/save.ts";

const LINK_VERSION = "1";
export const MAX_LINK_CHARACTERS = 200_000;
export const MAX_LINK_BYTES = 2_000_000;

const linkSchema = v.strictObject({
  /** An id or an address on this site; or the level itself, if it came as a file. */
  level: v.union([v.string(), v.looseObject({ entities: v.array(v.unknown()) })]),
  edits: settingsSchema,
  reel: v.optional(v.unknown()),
  played: v.optional(v.unknown()),
});

export type Link = v.InferOutput<typeof linkSchema>;

const TOO_LARGE = "This is too much for a link. A saved level can hold it.";

/** The version, a dot, and deflated JSON in base64url. */
export async function packLink(link: Link): Promise<string> {
  const json = new Blob([JSON.stringify(link)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const text = `${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (json.size > MAX_LINK_BYTES || text.length > MAX_LINK_CHARACTERS) throw new Error(TOO_LARGE);
  return text;
}

async function inflate(base64url: string): Promise<string> {
  const binary = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  const bytes = await readStream(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")),
    (size) => {
      if (size > MAX_LINK_BYTES) throw new Error(TOO_LARGE);
    },
  );
  return new TextDecoder().decode(bytes);
}

/** Edits of these are only ever shown, and a credit may well be a web address. */
const SHOWN_TEXT = /^[^.]+\.(Title|Credit|Labels|Hud)\.\w+$/;

const withoutShownText = (edits: unknown) => Object.entries(edits ?? {}).filter(([path]) => !SHOWN_TEXT.test(path));

/** The first text in the link that, taken as a file's address, would lead away from the page's site. */
export function foreignAddress(link: Link, page: string): string | undefined {
  const leaves = ({ host, origin, protocol }: URL) =>
    host ? origin !== new URL(page).origin : ["data:", "blob:", "file:"].includes(protocol);
  const { baseEdits, ...reel } = Object(link.reel) as Record<string, unknown>;
  const edits = [link.edits, baseEdits].map((each) => Object.fromEntries(withoutShownText(each)));
  return textsIn({ ...link, reel, edits }).find(
    (text) => URL.canParse(text, page) && [new URL(text, page), addressOf(text, page, page)].some(leaves),
  );
}

/** `page` is the address of the page that opens it. */
export async function unpackLink(text: string, page: string): Promise<Link> {
  if (text.length > MAX_LINK_CHARACTERS) throw new Error(TOO_LARGE);
  const [version, body = ""] = text.split(".", 2);
  if (/^\d{1,4}$/.test(version) && version !== LINK_VERSION)
    throw new Error(`It is of version ${version}, and this Ridgeline reads version ${LINK_VERSION}.`);
  let link: Link;
  let foreign: string | undefined;
  try {
    link = v.parse(linkSchema, JSON.parse(await inflate(body)));
    foreign = foreignAddress(link, page);
  } catch (cause) {
    if ((cause as Error).message === TOO_LARGE) throw cause;
    throw new Error("It is cut off or damaged. Ask for it again, and copy all of it.", { cause });
  }
  if (foreign) throw new Error(`It names a file on another site: ${foreign.slice(0, 200)}`);
  return link;
}

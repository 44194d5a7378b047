import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_LINK_BYTES, MAX_LINK_CHARACTERS, packLink, unpackLink } from "../../../engine/editor/link.ts";

const PAGE = "https://site.example/play/";
const packed = (text) => `1.${deflateSync(text).toString("base64url")}`;
const naming = (address) => ({ level: "oregon", edits: { "sky.Sky.pictures": [address] } });

test("a link comes back as it was", async () => {
  const link = { level: "oregon", edits: { "é.Hud.text": "Note: 雪", "a.B.c": [0.1 + 0.2, "ridgeline:a.png"] } };
  const text = await packLink(link);
  expect(text).toMatch(/^1\.[\w-]+$/);
  expect(await unpackLink(text, PAGE)).toEqual(link);
});

test.each([
  ["nothing", "", "damaged"],
  ["another version", "2.abc", "version 2"],
  ["no base64", "1.%%%", "damaged"],
  ["no JSON", packed("{"), "damaged"],
  ["another shape", packed('{"level":3,"edits":{}}'), "damaged"],
  ["deep nesting", packed(`{"level":"a","edits":{"a":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`), "damaged"],
  ["too much text", `1.${"A".repeat(MAX_LINK_CHARACTERS)}`, "too much"],
  ["too much inside", packed(" ".repeat(10 * MAX_LINK_BYTES)), "too much"],
])("a link with %s gets a message", (_, text, message) => expect(unpackLink(text, PAGE)).rejects.toThrow(message));

test.each([
  "https://other.example/a.png",
  "//other.example/a.png",
  "\\\\other.example\\a.png",
  " ht\ttps://other.example/a.png",
  "https://site.example:8443/a.png",
  "https://site.example@other.example/a.png",
  "//site.example#@other.example/a.png",
  "data:model/gltf+json,{}",
])("a link may not name %j", async (address) => {
  for (const link of [
    naming(address),
    { level: address, edits: {} },
    { level: { entities: [naming(address)] }, edits: {} },
  ])
    await expect(unpackLink(await packLink(link), PAGE)).rejects.toThrow("another site");
});

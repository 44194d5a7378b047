// GLSL that a software renderer forgives, and that is undefined on a GPU. It reads the source line by line.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FILES = readdirSync("shaders", { recursive: true, encoding: "utf8" }).filter((name) =>
  /\.(frag|glsl)$/.test(name),
);
const SOURCES = FILES.map((name) => readFileSync(`shaders/${name}`, "utf8"));

/** Each call in the text as "name/arity", since functions are overloaded. */
function callsIn(text) {
  return [...text.matchAll(/(\w+)\(/g)].map(({ 0: opening, 1: name, index }) => {
    let [depth, arity] = [1, 1];
    for (let at = index + opening.length; depth > 0 && at < text.length; at++) {
      depth += Number(text[at] === "(") - Number(text[at] === ")");
      if (text[at] === "," && depth === 1) arity++;
    }
    return `${name}/${arity}`;
  });
}

/** The parts of a function's body that only some pixels may run. Every loop has the same count for all pixels. */
function branchesOf(body) {
  const [, afterReturn = ""] = /\bif \(.*\) return\b.*;([^]*)/.exec(body) ?? [];
  const blocks = body.matchAll(/^( +)if \(.*\{$([^]*?)^\1\}$/gm);
  const statements = body.matchAll(/\b(?:if \(.*?\)|else) (.*;)$|\?([^;]*)/gm);
  return [
    afterReturn,
    ...[...blocks].map((match) => match[2]),
    ...[...statements].map((match) => match[1] ?? match[2]),
  ];
}

function derivativesUnderBranches(sources) {
  const text = sources.join("\n").replaceAll(/\/\/.*/g, "");
  const functions = [...text.matchAll(/^\w+ (\w+\([^)]*\)) \{$([^]*?)^\}|^#define (\w+\(.*?\))(.*)/gm)].map(
    (match) => ({
      name: callsIn(match[1] ?? match[3])[0],
      body: match[2] ?? match[4],
    }),
  );
  const derives = new Set(["texture/2", "texture/3", "dFdx/1", "dFdy/1", "fwidth/1"]);
  for (const callee of derives)
    for (const { name, body } of functions) if (callsIn(body).includes(callee)) derives.add(name);
  return functions.flatMap(({ name, body }) =>
    branchesOf(body)
      .flatMap(callsIn)
      .flatMap((callee) => (derives.has(callee) ? `${name} calls ${callee}` : [])),
  );
}

test("no shader takes a derivative, or samples with an implicit level, under a branch", () => {
  expect(derivativesUnderBranches(SOURCES)).toEqual([]);
});

test.each([
  "if (x > 0.0) y = noise(uv);",
  "if (x > 0.0) {\n    y = noise(uv);\n  }",
  "y = x > 0.0 ? noise(uv) : y;",
  "if (x > 0.0) return;\n  y = noise(uv);",
])("that check finds %j", (body) => {
  const source = `float noise(vec2 uv) {\n  return texture(map, uv).x;\n}\nvoid main() {\n  ${body}\n}`;
  expect(derivativesUnderBranches([source])).toEqual(["main/1 calls noise/1"]);
});

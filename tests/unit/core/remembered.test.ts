import { field, remembered } from "ridgeline";
import { afterEach, expect, test, vi } from "vitest";

const open = (version = 1) => remembered("best", version, field.number(7, "", { min: 0 }));
const storage = (text) => vi.stubGlobal("localStorage", { getItem: () => text, setItem: (_, value) => (text = value) });
afterEach(() => vi.unstubAllGlobals());

test("a value outlasts the visit, but not a new version", () => {
  storage(null);
  open().value = 3;
  expect([open().value, open(2).value]).toEqual([3, 7]);
});

test.each(["", "{", "null", "12", '{"version":1}', '{"version":1,"value":"3"}', '{"version":1,"value":-1}'])(
  "stored as %j, it is the default",
  (text) => {
    storage(text);
    expect(open().value).toBe(7);
  },
);

test("with storage blocked or full, it lasts for the visit", () => {
  const refuse = () => {
    throw new Error("denied");
  };
  vi.stubGlobal("localStorage", { getItem: refuse, setItem: refuse });
  const best = open();
  expect(best.value).toBe(7);
  best.value = 3;
  expect(best.value).toBe(3);
});

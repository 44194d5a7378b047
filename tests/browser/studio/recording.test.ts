import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { button, drop, expectNote, textOf } from "../player/stage.ts";
import { get, limitStorage } from "../support/pages.ts";
import { difference, picture } from "../support/pictures.ts";
import { downloaded, FLYING, openFlying, openTimeline } from "./stage.ts";

const values = (page) =>
  Promise.all(["Width", "Height", "Frame rate", "Length"].map((name) => page.getByLabel(name).inputValue()));
const start = (page) => page.getByRole("dialog").getByRole("button", { name: "Record", exact: true });

async function choose(page, settings) {
  for (const [label, value] of Object.entries(settings)) await page.getByLabel(label).fill(String(value));
}

test("it offers the reel's length, tells what cannot work, and records a zip by keyboard", async () => {
  const page = await openFlying();
  await page.keyboard.press("y");
  await expect.poll(textOf(page, ".verdict")).toContain("60 frames");
  expect(await values(page)).toEqual(["1280", "720", "15", "4"]);
  await page.getByLabel("MP4").check();
  expect(await values(page)).toEqual(["1920", "1080", "30", "4"]);
  await page.getByLabel("Size").selectOption("2160x3840");
  expect(await values(page)).toEqual(["2160", "3840", "30", "4"]);
  await choose(page, { Width: 65, Height: 48 });
  await expect.poll(textOf(page, ".verdict")).toContain("64x48 would work");
  expect(await start(page).isDisabled()).toBe(true);

  await page.getByLabel("JPEG").check();
  await choose(page, { Length: 0.2 });
  await expect.poll(textOf(page, ".verdict")).toContain("3 frames");
  const { name, bytes } = await downloaded(page, () => page.keyboard.press("Enter"));
  expect([name, Object.keys(unzipSync(bytes))]).toEqual(["small-frames.zip", ["000.jpg", "001.jpg", "002.jpg"]]);
  const shades = () => {
    const canvas = document.querySelector(".job canvas");
    return new Set(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data).size;
  };
  await expect.poll(() => page.evaluate(shades)).toBeGreaterThan(10);
  await page.keyboard.press("Enter");

  await page.locator("dialog").waitFor({ state: "detached" });
  const still = await downloaded(page, () => page.keyboard.press("k"));
  const { data, channels, ...size } = decode(still.bytes);
  const rgba = Uint8Array.from({ length: 4 * 480 * 400 }, (_, i) =>
    i % 4 < 3 ? data[channels * (i >> 2) + (i % 4)] : 255,
  );
  expect([still.name, size.width, size.height]).toEqual(["small.png", 480, 400]);
  expect(difference({ ...size, data: rgba }, await picture(page), 0.1)).toBeLessThan(0.01);
});

test("the size outlasts the dialog and a change of format", async () => {
  const page = await openFlying();
  await page.keyboard.press("y");
  await page.getByLabel("Size").selectOption("1080x1080");
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.keyboard.press("y");
  await page.getByLabel("WebM").check();
  expect(await values(page)).toEqual(["1080", "1080", "30", "4"]);
});

test("a file that is dropped during a recording opens after it", async () => {
  const page = await openFlying({
    reel: { seconds: 4 },
    edits: { "clock.paused": true, "camera.Animator.enabled": false },
  });
  await page.keyboard.press("y");
  await choose(page, { Width: 32, Height: 32, Length: 20 });
  const { bytes } = await downloaded(page, async () => {
    await start(page).click();
    await page.locator(".job").waitFor();
    await drop(page, { "hill.csv": "1,2,3,4\n2,3,9,5\n3,4,5,6\n" }, "heights");
  });
  const frames = Object.values(unzipSync(bytes)).map(String);
  expect([frames.length, new Set(frames).size]).toEqual([300, 1]);
  await expect.poll(() => get(page, "terrain.Mesh.source")).toMatch(/hill\.csv$/);
});

async function openWithPickers() {
  const page = await openFlying();
  // The pickers need a person, so they answer with the browser's own private disk.
  await page.evaluate(async () => {
    const disk = await navigator.storage.getDirectory();
    await disk.getDirectoryHandle("small-frames", { create: true });
    window.showDirectoryPicker = async () => disk;
    window.showSaveFilePicker = ({ suggestedName }) => disk.getFileHandle(suggestedName, { create: true });
  });
  const listing = () =>
    page.evaluate(async () => {
      const found = {};
      for await (const [name, entry] of await navigator.storage.getDirectory())
        found[name] = entry.keys ? (await Array.fromAsync(entry.keys())).sort() : (await entry.getFile()).size;
      return found;
    });
  async function begin(place, Length) {
    await page.locator("dialog").waitFor({ state: "detached" });
    await button(page, "Record").click();
    await page.getByLabel("PNG").check();
    await choose(page, { Width: 128, Height: 128, "Frame rate": 10, Length });
    await page.getByLabel("Save as").selectOption(place);
    await start(page).click();
  }
  return { page, listing, begin };
}

test("frames go into a new folder, a long recording streams to disk, and cancelling leaves nothing", async () => {
  const { page, listing, begin } = await openWithPickers();
  await begin("folder", 0.2);
  await button(page, "Done").click();
  const kept = { "small-frames": [], "small-frames-2": ["000.png", "001.png"] };
  expect(await listing()).toEqual(kept);
  for (const place of ["folder", "zip"]) {
    await begin(place, 3000);
    await expect.poll(textOf(page, ".job footer")).toMatch(/Frame \d+ of 30000.*left/s);
    await expectNote(page, () => button(page, "Cancel").click(), "cancelled");
    await expect.poll(() => listing().catch(String)).toEqual(kept);
  }

  // A file that the user adds in mid-recording outlasts a cancel, and a folder that they delete is reported.
  const inNewFolder = (action) =>
    page.evaluate(async (action) => {
      const disk = await navigator.storage.getDirectory();
      if (action === "delete") return disk.removeEntry("small-frames-4", { recursive: true });
      await (await disk.getDirectoryHandle("small-frames-3")).getFileHandle("notes.txt", { create: true });
    }, action);
  await begin("folder", 3000);
  await expect.poll(() => inNewFolder("add").catch(String)).toBeUndefined();
  await button(page, "Cancel").click();
  await expect.poll(() => listing().catch(String)).toEqual({ ...kept, "small-frames-3": ["notes.txt"] });
  await begin("folder", 3000);
  await expect.poll(() => inNewFolder("delete").catch(String), { interval: 5 }).toBeUndefined();
  await expect.poll(textOf(page, ".error")).toContain("moved or deleted");
  expect([await get(page, "clock.time"), await get(page, "terrain.Transform.scale.y")]).toEqual([0, 1]);
});

test("a full disk is named and left as it was, a closed picker is no error, and a refused one gives a download", async () => {
  const { page, listing, begin } = await openWithPickers();
  async function expectFullDisk() {
    for (const [place, name] of Object.entries({ folder: "small-frames-2", zip: "small-frames.zip" })) {
      await begin(place, 3000);
      await expect.poll(textOf(page, ".error")).toContain(`${name}: the disk is full`);
      await expect.poll(() => listing().catch(String)).toEqual({ "small-frames": [] });
      await page.locator(".error button").click();
    }
  }
  await limitStorage(page, 10_000);
  await expectFullDisk();
  // Chromium gives this in place of QuotaExceededError for about one large write in ten.
  await page.evaluate(() => {
    FileSystemWritableFileStream.prototype.write = async function () {
      await this.abort();
      throw new DOMException("Failed to write data to data pipe", "AbortError");
    };
  });
  await limitStorage(page, 1e9);
  await expectFullDisk();

  const failPickers = (name) =>
    page.evaluate((name) => {
      window.showDirectoryPicker = window.showSaveFilePicker = () => Promise.reject(new DOMException("", name));
    }, name);
  await failPickers("AbortError");
  for (const place of ["folder", "zip"]) await begin(place, 3000);
  await page.locator("dialog").waitFor({ state: "detached" });
  await failPickers("SecurityError");
  await begin("zip", 3000);
  await expect.poll(textOf(page, ".job footer")).toMatch(/Frame \d+ of 30000/);
  expect(await textOf(page, ".error")()).toBe("");
});

test("where a flight is planned, a drop and one click gives a film", async () => {
  const [terrain, camera] = FLYING.entities;
  const page = await openFlying({
    entities: [terrain, { ...camera, Animator: {}, Flight: { terrain: "terrain" } }],
    reel: { seconds: 0.07 },
  });
  // A reel that was made for the last terrain is left with it.
  await openTimeline(page);
  await button(page, "Add keyframe").click();
  await page.getByLabel("Length of the reel").fill("60");
  await page.keyboard.press("Enter");
  await drop(page, { "My Hill.csv": "1,2,3,4\n2,3,9,5\n3,4,5,6\n" });
  const { name, bytes } = await downloaded(page, () => button(page, "Make a film").click());
  expect([name, bytes.toString("latin1", 4, 8)]).toEqual(["my-hill.mp4", "ftyp"]);
  await expect.poll(() => page.locator("video").evaluate((video) => video.videoWidth)).toBe(1920);
});

import { expect, test } from "vitest";
import { button, openSmall, SMALL } from "./player/stage.ts";
import { apply, frames, get, openEngine } from "./support/pages.ts";

const sound = (name, more) => ({ name, Sound: { source: `ridgeline:sounds/${name}.wav`, ...more } });
const level = (ambience, ...more) => ({
  entities: [{ name: "camera", Camera: {} }, sound(ambience, { loop: true }), sound("chime"), ...more],
});

/** Watches Web Audio itself: `voices` is everything that was ever started. */
async function open(description) {
  const page = await openEngine(description, { viewport: { width: 64, height: 64 }, edits: { "clock.paused": false } });
  await page.evaluate(() => {
    window.voices = [];
    const [start, stop] = ["start", "stop"].map((name) => AudioBufferSourceNode.prototype[name]);
    Object.assign(AudioBufferSourceNode.prototype, {
      start(...all) {
        window.voices.push(this);
        start.apply(this, all);
      },
      stop(...all) {
        this.stopped = true;
        stop.apply(this, all);
      },
    });
    window.cue = (name) => window.api.playSound(window.ridgeline.world, window.ridgeline.world.entity(name));
  });
  const loops = () => page.evaluate(() => window.voices.filter(({ loop, stopped }) => loop && !stopped).length);
  const started = () => page.evaluate(() => window.voices.length);
  return { page, loops, started };
}

test("20 sounds and a change of level before the first click give no burst, and one ambience", async () => {
  const { page, loops, started } = await open(level("ambience-calm"));
  await page.evaluate(async (next) => {
    for (let i = 0; i < 10; i++) {
      window.cue("chime");
      window.ridgeline.sound.play("ridgeline:sounds/menu-move.wav");
      await new Promise(requestAnimationFrame);
    }
    await window.ridgeline.load(next);
  }, level("ambience-mountain"));
  await frames(page);
  expect(await page.evaluate(() => [window.voices.length, "Howler" in window])).toEqual([0, false]);

  await page.mouse.click(9, 9);
  await expect.poll(loops).toBe(1);
  await frames(page, 10);
  expect(await started()).toBe(1);
  await expect.poll(async () => (await page.evaluate(() => window.cue("chime")), await started())).toBeGreaterThan(1);

  await page.evaluate((next) => window.ridgeline.load(next), level("ambience-calm"));
  await expect.poll(() => page.evaluate(() => window.Howler._howls.length + window.voices.at(-1).loop)).toBe(3);
  expect(await loops()).toBe(1);
});

test("a pause, a recording and disposal silence it, and the volume is remembered", async () => {
  const { page, loops } = await open(level("ambience-calm"));
  await page.keyboard.press("x");
  await expect.poll(loops).toBe(1);
  await apply(page, { "clock.paused": true });
  await expect.poll(loops).toBe(0);
  await apply(page, { "clock.paused": false });
  await expect.poll(loops).toBe(1);
  await page.evaluate(() => void (window.release = window.ridgeline.hold()));
  expect(await loops()).toBe(0);
  await page.evaluate(() => window.release());
  await expect.poll(loops).toBe(1);

  await page.evaluate(() => void Object.assign(window.ridgeline.sound, { volume: 0.25, muted: true }));
  expect(await page.evaluate(() => window.Howler.volume())).toBe(0);
  await page.evaluate(() => window.ridgeline.dispose());
  expect(await loops()).toBe(0);
  await expect
    .poll(() => page.evaluate(() => [window.Howler._howls.length, window.Howler.ctx.state]))
    .toEqual([0, "suspended"]);
  await page.reload();
  expect(await page.evaluate(() => [window.start().sound.volume, window.ridgeline.sound.muted])).toEqual([0.25, true]);
});

test("wind rises with the camera's speed, and a placed sound is heard from where it is", async () => {
  const bell = { ...sound("beep", { loop: true, range: 5 }), Transform: { position: [3, 0, 0] } };
  const { page, loops } = await open(level("ambience-calm", sound("wind", { loop: true, fullSpeed: 10 }), bell));
  await page.mouse.click(9, 9);
  await expect.poll(loops).toBe(3);
  const heard = (speed) =>
    page.evaluate((speed) => {
      const { ridgeline, Howler } = window;
      for (let i = 0; i < 40; i++) {
        void ridgeline.set("camera.Transform.position.z", ridgeline.get("camera.Transform.position.z") + speed / 10);
        ridgeline.advance(0.1);
      }
      const playing = Howler._howls.flatMap((howl) => howl._sounds).filter((each) => !each._paused);
      const [wind, placed] = [playing.find((each) => each._rate !== 1), playing.find((each) => each._stereo)];
      return { wind: wind._volume, bell: [placed._volume, placed._stereo] };
    }, speed);
  expect((await heard(0)).wind).toBe(0);
  expect((await heard(4)).wind).toBeCloseTo(0.16, 2);
  const { wind, bell: heardBell } = await heard(20);
  const distance = Math.hypot(3, (await get(page, "camera.Transform.position"))[2]);
  expect([wind, ...heardBell]).toEqual([1, expect.closeTo(5 / distance), expect.closeTo(2.4 / distance)]);
});

test.each([
  ["mp4", "mp4a"],
  ["webm", "A_OPUS"],
])("%s has sound in a browser that has no audio encoder", async (format, codec) => {
  const page = await openEngine(level("ambience-calm"), { viewport: { width: 64, height: 64 } });
  const found = await page.evaluate(
    async ([format, codec]) => {
      delete window.AudioEncoder;
      const film = (sound) =>
        window.api.recordBlob(window.ridgeline, { format, width: 32, height: 32, frames: 6, sound });
      return [(await (await film(true)).text()).includes(codec), (await (await film(false)).text()).includes(codec)];
    },
    [format, codec],
  );
  expect(found).toEqual([true, false]);
});

test("the timeline's preview is heard while it plays, and not at rest", async () => {
  const page = await openSmall({ entities: [...SMALL.entities, sound("ambience-calm", { loop: true })] });
  const playing = () => page.evaluate(() => window.Howler?._howls.some((howl) => howl.playing()));
  await button(page, "Edit the reel").click();
  await expect.poll(playing).toBe(false);
  await page.locator(".timeline").getByRole("button", { name: /^Play/ }).click();
  await expect.poll(playing).toBe(true);
  await page
    .locator(".timeline")
    .getByRole("button", { name: /^Pause/ })
    .click();
  await expect.poll(playing).toBe(false);
});

test("music plays from the clock's time, turns loops down, and follows a seek", async () => {
  const music = { Music: { source: "ridgeline:sounds/ambience-mountain.wav", start: 1, ambience: 0.25 } };
  const { page, loops } = await open(level("ambience-calm", music));
  await page.mouse.click(9, 9);
  await expect.poll(loops).toBe(2);
  const [volumes, offset, elapsed] = await page.evaluate(() => {
    const { ridgeline, Howler } = window;
    // Sound plays on while the page is stalled.
    const began = Howler.ctx.currentTime;
    ridgeline.world.clock.time = 2;
    ridgeline.advance(0.01);
    const playing = Howler._howls.flatMap((howl) => howl._sounds).filter((each) => !each._paused);
    const [loop, music] = playing.sort((a, b) => a._volume - b._volume);
    return [[loop._volume, music._volume], music._parent.seek(music._id), Howler.ctx.currentTime - began];
  });
  expect(volumes).toEqual([0.25, 0.8]);
  expect(Math.abs(offset - 3)).toBeLessThan(0.35 + elapsed);
});

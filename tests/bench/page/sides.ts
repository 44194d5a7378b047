// The page that holds one side, and the only code that reads a clock in it.
// A side is a function of `{ canvas, ...options }` that gives `{ draw(seconds) }` and any methods of its own.

import { FILM } from "./scenes.ts";

const modules = import.meta.glob(["./ridgeline*.ts", "../peers/*.ts"]);
const canvas = document.querySelector("canvas");
const pixel = new Uint8Array(4);
let side;
let gl;
let lastJpeg;

/** A frame ends here: `gl.finish()` does not wait. */
const readPixel = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

/** How a peer records. `toBlob` copies the canvas at once, so the next frames are drawn while it encodes. */
async function recordWithToBlob(start, frames) {
  const encoding = [];
  for (let frame = start; frame < start + frames; frame++) {
    side.draw(frame / FILM.fps);
    encoding.push(new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", FILM.quality)));
    await encoding.at(-4);
  }
  return (await Promise.all(encoding)).at(-1);
}

async function call(method, ...values) {
  if (method !== "record") return side[method](...values);
  lastJpeg = await (side.record ?? recordWithToBlob)(...values);
  return undefined;
}

window.bench = {
  call,

  /** Milliseconds to the first frame. The code, and the `inputs` that become bytes among the options, are fetched first. */
  async open(name, { inputs = {}, ...options }) {
    const [file, exported] = name.split("/");
    const make = (await (modules[`./${file}.ts`] ?? modules[`../peers/${file}.ts`])())[exported];
    for (const key in inputs) options[key] = await (await fetch(inputs[key])).bytes();
    const start = performance.now();
    side = await make({ canvas, ...options });
    if (!side.drawn) side.draw(0);
    gl = canvas.getContext("webgl2");
    readPixel();
    return performance.now() - start;
  },

  /** Milliseconds for one of the side's methods, and whatever it draws. */
  async time(method, ...values) {
    const start = performance.now();
    await call(method, ...values);
    readPixel();
    return performance.now() - start;
  },

  /** The mean milliseconds of a frame at each of those times, and of the part before the wait for the pixel. */
  frames(times) {
    const mean = { ms: 0, mainMs: 0 };
    for (const time of times) {
      const start = performance.now();
      side.draw(time);
      mean.mainMs += (performance.now() - start) / times.length;
      readPixel();
      mean.ms += (performance.now() - start) / times.length;
    }
    return mean;
  },

  /**
   * The signal-to-noise ratio, in decibels, of the last of these frames against its reference. `crawl` is the root mean
   * square, in 8-bit levels, by which the error changed from the frame before.
   */
  async error(times, references) {
    const errors = [];
    for (const time of times) {
      const [reference, { data }] = [await (await fetch(references[time])).bytes(), await window.bench.picture(time)];
      const error = new Int16Array(data.length);
      for (let i = 0; i < data.length; i++) error[i] = data[i] - reference[i];
      errors.push(error);
    }
    const [last, before] = [errors.at(-1), errors.at(-2)];
    let [squares, changes] = [0, 0];
    for (let i = 0; i < last.length; i++) {
      squares += last[i] ** 2;
      if (before) changes += (last[i] - before[i]) ** 2;
    }
    const channels = 0.75 * last.length;
    return { decibels: 10 * Math.log10((255 ** 2 * channels) / squares), crawl: Math.sqrt(changes / channels) };
  },

  /** RGBA of the scene at a time, or of the last frame that was "recorded". */
  async picture(time) {
    if (time !== "recorded") side.draw(time);
    const source = time === "recorded" ? await createImageBitmap(lastJpeg) : canvas;
    const { width, height } = source;
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(source, 0, 0);
    const data = new Uint8Array(copy.getImageData(0, 0, width, height).data.buffer);
    return { data, format: `${width}x${height} with ${side.samples ?? gl.getParameter(gl.SAMPLES)} samples` };
  },
};

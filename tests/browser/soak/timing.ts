// Takes real time out of the soak, so that a seed always takes the same path. Frames pass only when asked for, a
// dropped file arrives only when told to, and whatever else a step began is waited for.

/** An init script. It leaves `window.timing`. */
export function installTiming() {
  const due = new Map();
  let [now, requests] = [0, 0];
  window.requestAnimationFrame = (callback) => (due.set(++requests, callback), requests);
  window.cancelAnimationFrame = (id) => due.delete(id);

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const pending = new Set();
  const arrivals = [];

  window.timing = {
    frame(ms) {
      now += ms;
      const callbacks = [...due.values()];
      due.clear();
      for (const callback of callbacks) callback(now);
      // An idle engine would run frames on a real timer.
      ridgeline.world.wake();
    },
    async until(found) {
      for (let tries = 0; !found(); tries++) {
        if (tries > 15_000)
          throw new Error(`This never came: ${found}. ${document.querySelector(".error")?.textContent ?? ""}`);
        await pause(4);
      }
      return found();
    },
    /** Notes the engine's edits, which keys and widgets begin and do not wait for. */
    watchEdits() {
      const apply = ridgeline.apply.bind(ridgeline);
      ridgeline.apply = (...given) => {
        const edit = apply(...given);
        const ended = edit.catch(() => {}).then(() => pending.delete(ended));
        pending.add(ended);
        return edit;
      };
    },
    /** Has a file take until the next `arrive` to be read. */
    delay(file) {
      const arrived = new Promise((resolve) => arrivals.push(resolve));
      const read = file.arrayBuffer.bind(file);
      file.arrayBuffer = () => arrived.then(read);
    },
    arrive() {
      for (const resolve of arrivals.splice(0)) resolve();
    },
    async settle() {
      do {
        await pause(0);
        await timing.until(() => !document.querySelector("dialog:not([open])"));
        await timing.until(() => arrivals.length > 0 || document.querySelector("#progress").hidden);
        await Promise.all([...pending, ridgeline.world.assets.settled()]);
        await pause(0);
      } while (pending.size > 0);
    },
  };
}

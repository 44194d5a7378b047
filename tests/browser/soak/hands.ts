// The page's half of the soak: a user's actions as events, and frames that pass only when asked for.

/** An init script. It leaves `window.hands`. Choices arrive as numbers from 0 to 1, so that the seed decides them. */
export function installHands() {
  const due = new Map();
  let [now, requests] = [0, 0];
  window.requestAnimationFrame = (callback) => (due.set(++requests, callback), requests);
  window.cancelAnimationFrame = (id) => due.delete(id);
  // Downloads stay in the page.
  let downloaded;
  const [createObjectURL, click] = [URL.createObjectURL.bind(URL), Reflect.get(HTMLElement.prototype, "click")];
  URL.createObjectURL = (blob) => (blob instanceof File && (downloaded = blob), createObjectURL(blob));
  HTMLElement.prototype.click = function () {
    if (!this.matches("[download]")) click.call(this);
  };

  const pick = (list, chance) => list[Math.floor(chance * list.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const nameOf = (element) => element.ariaLabel ?? element.textContent.trim();
  const send = (target, Kind, type, init) =>
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...init }));
  const until = async (found) => {
    for (let tries = 0; !found(); tries++) {
      if (tries > 3000)
        throw new Error(`This never came: ${found}. ${document.querySelector(".error")?.textContent ?? ""}`);
      await new Promise((resolve) => setTimeout(resolve, 4));
    }
    return found();
  };
  const held = new Set();
  function sendKey(type, key) {
    const code = /^[a-z]$/.test(key) ? `Key${key.toUpperCase()}` : key === " " ? "Space" : key;
    send(ridgeline.canvas, KeyboardEvent, type, { key, code });
  }
  function dropFile(file, slot) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(file);
    send(document.body, DragEvent, "dragenter", { dataTransfer });
    send(document.querySelector(`[data-slot="${slot}"]`) ?? ridgeline.canvas, DragEvent, "drop", { dataTransfer });
  }
  function pixels() {
    ridgeline.render();
    const { gl, canvas } = ridgeline;
    const read = new Uint32Array(canvas.width * canvas.height);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(read.buffer));
    return read;
  }
  const namedEntities = ({ world } = ridgeline) =>
    world.query(api.Transform).filter((each) => !world.nameOf(each).startsWith("#"));
  /** To explain a picture that differs. */
  function values({ world, canvas } = ridgeline) {
    const found = { size: `${canvas.width}x${canvas.height}`, time: world.clock.time };
    for (const entity of namedEntities())
      for (const type of world.componentsOf(entity))
        for (const [key, value] of Object.entries(world.get(entity, type)))
          found[`${world.nameOf(entity)}.${type.name}.${key}`] = JSON.stringify(value);
    return found;
  }
  const TYPED = ["0", "-1", "0.5", "2", "7", "0.001", "1e9", "", "abc"];
  /** These start long recordings, leave for the level select, or need the desktop. */
  const AVOIDED = /^(Record|Make a film|All levels|Copy link|Open a file|Choose)/;

  window.hands = {
    frame(chance) {
      now += pick([0, 7, 16, 33, 300], chance);
      const callbacks = [...due.values()];
      due.clear();
      for (const callback of callbacks) callback(now);
      // A dozing engine would run frames on a real timer.
      ridgeline.world.wake();
    },
    key(which, how) {
      const key = pick(
        [...Object.keys(ridgeline.level.keys), ..."wasdqe crpvhmz.?".split(""), "ArrowLeft", "ArrowUp", "Enter"],
        which,
      );
      sendKey("keydown", key);
      held.add(key);
      if (how < 0.8) hands.letGo();
      return key;
    },
    letGo() {
      for (const key of held) sendKey("keyup", key);
      held.clear();
      if (document.querySelector("dialog[open]")) document.querySelector("dialog[open]").close();
    },
    async rest() {
      hands.letGo();
      await until(() => document.querySelector("#progress").hidden);
      await ridgeline.world.assets.settled();
    },
    drag(which, ...places) {
      const [x, y, toX, toY] = places.map((share, i) => share * (i % 2 ? innerHeight : innerWidth));
      const button = pick([0, 0, 1, 2, "click", "wheel"], which);
      const { canvas } = ridgeline;
      if (button === "wheel")
        return send(canvas, WheelEvent, "wheel", { deltaY: 20 * (toY - y), clientX: x, clientY: y });
      const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, button: Number(button) || 0 };
      const buttons = [1, 4, 2][pointer.button];
      const end = button === "click" ? { clientX: x, clientY: y } : { clientX: toX, clientY: toY };
      send(canvas, PointerEvent, "pointerdown", { ...pointer, buttons, clientX: x, clientY: y });
      send(canvas, PointerEvent, "pointermove", { ...pointer, buttons, ...end });
      send(canvas, PointerEvent, "pointerup", { ...pointer, ...end });
      return button;
    },
    overlay(which, how) {
      const usable = (each) => !each.disabled && !each.readOnly && !AVOIDED.test(nameOf(each));
      const control = pick(all("button, select, input:not([type=file])").filter(usable), which);
      if (!control) return undefined;
      if (control.matches("button, [type=checkbox], [type=radio]")) return (control.click(), nameOf(control));
      if (control.matches("select")) control.selectedIndex = Math.floor(how * control.length);
      else if (control.type === "range") control.value = Number(control.min) + how * (control.max - control.min);
      else control.value = pick(TYPED, how);
      for (const type of ["input", "change"]) send(control, Event, type);
      return `${control.ariaLabel} = ${control.value}`;
    },
    /** Any field of any named entity, as the inspector sets it. */
    async edit(whose, ofWhat, which, how) {
      const { world } = ridgeline;
      const entity = pick(namedEntities(), whose);
      if (!entity) return undefined;
      const type = pick(world.componentsOf(entity), ofWhat);
      const [key, field] = pick(Object.entries(type.fields), which) ?? [];
      const path = `${world.nameOf(entity)}.${type.name}.${key}`;
      const number = (chance) => Math.min(field.max ?? 9, Math.max(field.min ?? -9, pick([0, 1, -1, 3, 8], chance)));
      const vector = () => field.initial.map((_, i) => number((how * 5 ** i) % 1));
      const makers = {
        number: () => number(how),
        vector,
        color: vector,
        toggle: () => how < 0.5,
        choice: () => pick(field.options, how),
      };
      const value = makers[field?.kind]?.();
      if (value === undefined) return undefined;
      // Such as a shape that its file does not suit.
      const refusal = await (async () => ridgeline.set(path, value))().catch(({ message }) => message);
      return `${path} = ${value} ${refusal ?? ""}`;
    },
    drop(name, bytes, where) {
      const slot = pick(Object.keys(ridgeline.level.slots), where);
      if (slot) dropFile(new File([bytes], name), slot);
      return `${name} on ${slot}`;
    },
    async record(which) {
      const format = pick(["png", "jpeg"], which);
      const { size } = await api.recordBlob(ridgeline, {
        format,
        width: 32,
        height: 18,
        frames: 2,
        start: Math.floor(which * 20),
      });
      if (size === 0) throw new Error("The recording is empty.");
    },
    /** Saves by the dialog, and drops the file. */
    async reopen() {
      hands.letGo();
      const named = (name) => all("button").find((each) => nameOf(each) === name);
      (await until(() => named("Save or share"))).click();
      const save = await until(() => named("Save level"));
      // Closing the timeline may bring back a file that has to be read again.
      ridgeline.render();
      await ridgeline.world.assets.settled();
      const [before, valuesBefore] = [pixels(), values()];
      downloaded = undefined;
      save.click();
      const file = await until(() => downloaded);
      const { world } = ridgeline;
      document.querySelector(".error button")?.click();
      dropFile(file);
      await until(() => ridgeline.world !== world || document.querySelector(".error"));
      if (ridgeline.world === world)
        throw new Error(`It does not reopen: ${document.querySelector(".error").textContent}`);
      const changed = pixels().filter((pixel, i) => pixel !== before[i]).length / before.length;
      const valuesAfter = values();
      const lost = Object.keys(valuesBefore).filter((path) => valuesBefore[path] !== valuesAfter[path]);
      const told = lost.slice(0, 12).map((path) => `${path}: ${valuesBefore[path]} became ${valuesAfter[path]}`);
      if (changed > 0) throw new Error([`${changed} of the picture changed on reopening.`, ...told].join("\n"));
    },
    /** What is wrong now. */
    faults() {
      const { world, gl } = ridgeline;
      const poses = world
        .query(api.Camera)
        .map((camera) => [api.worldPosition(world, camera), world.get(camera, api.Camera).target]);
      const shown = document.querySelector(".error")?.textContent ?? "";
      return [
        ...window.reported.splice(0),
        gl.getError() !== gl.NO_ERROR && "GL error",
        !poses.flat(2).every(Number.isFinite) && `a camera is at ${JSON.stringify(poses)}`,
        /undefined|null|Cannot |is not a function|Invalid /.test(shown) && shown,
      ].filter(Boolean);
    },
  };
}

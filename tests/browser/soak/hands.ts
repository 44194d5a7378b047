// The page's half of the soak: a user's actions as events.

/** An init script, after `installTiming`. It leaves `window.hands`. Choices arrive as numbers from 0 to 1, so that the seed decides them. */
export function installHands() {
  const { until } = timing;
  // Downloads stay in the page.
  let latest, downloaded;
  const [createObjectURL, click] = [URL.createObjectURL.bind(URL), Reflect.get(HTMLElement.prototype, "click")];
  URL.createObjectURL = (blob) => createObjectURL((latest = blob));
  HTMLElement.prototype.click = function () {
    if (this.matches("[download]")) downloaded = latest;
    else click.call(this);
  };

  const pick = (list, chance) => list[Math.floor(chance * list.length)];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const nameOf = (element) => element.ariaLabel ?? element.textContent.trim();
  const send = (target, Kind, type, init) =>
    target.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, ...init }));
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
  /** These start long recordings, leave for the level select, or need the desktop or a tile server. */
  const AVOIDED = /^(Record|Make a film|All levels|Copy link|Open a file|Choose|Download terrain)/;

  window.hands = {
    frame: (chance) => timing.frame(pick([0, 7, 16, 33, 300], chance)),
    arrive: timing.arrive,
    load: (level) => ridgeline.load(level).then(() => ridgeline.level.title),
    /** Fetches the code of the panel and the studio, which would otherwise arrive some steps after their first use. */
    async warmUp() {
      for (const [key, shown] of Object.entries({ h: ".performance", z: ".timeline" })) {
        sendKey("keydown", key);
        await until(() => document.querySelector(shown));
        for (const type of ["keydown", "keyup"]) sendKey(type, key);
      }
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
    rest() {
      hands.letGo();
      timing.arrive();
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
    async overlay(which, how) {
      const usable = (each) => !each.disabled && !each.readOnly && !AVOIDED.test(nameOf(each));
      const control = pick(all("button, select, input:not([type=file])").filter(usable), which);
      if (!control) return undefined;
      if (/^Save (level|still)$/.test(nameOf(control))) {
        downloaded = undefined;
        control.click();
        await until(() => downloaded);
        return nameOf(control);
      }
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
    drop(name, bytes, where, slow) {
      const slot = pick(Object.keys(ridgeline.level.slots), where);
      if (!slot) return undefined;
      const file = new File([bytes], name);
      // A drop cancels the one before it.
      timing.arrive();
      if (slow < 0.5) timing.delay(file);
      dropFile(file, slot);
      return `${name} on ${slot}${slow < 0.5 ? ", slowly" : ""}`;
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
      // The panel may open or close with the new level, which would resize the canvas.
      const fixedSize = document.head.appendChild(document.createElement("style"));
      fixedSize.textContent = "canvas { width: 72px !important; height: 48px !important }";
      // Closing the timeline may bring back a file that has to be read again.
      ridgeline.render();
      await ridgeline.world.assets.settled();
      // A reopened game is replayed with its edits made from the start, so this one is too.
      const { clock, journal } = ridgeline.world;
      for (const time of journal ? [0, clock.time] : []) {
        clock.time = time;
        ridgeline.render();
      }
      const [before, valuesBefore] = [pixels(), values()];
      const shown = ridgeline.canvas.toDataURL();
      downloaded = undefined;
      save.click();
      const file = await until(() => downloaded);
      const { world } = ridgeline;
      document.querySelector(".error button")?.click();
      dropFile(file);
      await until(() => ridgeline.world !== world || document.querySelector(".error"));
      if (ridgeline.world === world)
        throw new Error(`It does not reopen: ${document.querySelector(".error").textContent}`);
      // A saved run opens as a replay, which lies over the moment that was saved.
      await timing.settle();
      named("Continue this run")?.click();
      const changed = pixels().filter((pixel, i) => pixel !== before[i]).length / before.length;
      const valuesAfter = values();
      fixedSize.remove();
      const lost = Object.keys(valuesBefore).filter((path) => valuesBefore[path] !== valuesAfter[path]);
      if (changed > 0) window.differing = [shown, ridgeline.canvas.toDataURL()];
      const told = lost.slice(0, 12).map((path) => `${path}: ${valuesBefore[path]} became ${valuesAfter[path]}`);
      if (changed > 0) throw new Error([`${changed} of the picture changed on reopening.`, ...told].join("\n"));
    },
    /** Enough to tell whether two runs have parted. */
    state() {
      const { world } = ridgeline;
      const eyes = world.query(api.Camera).map((camera) => api.worldPosition(world, camera));
      return `${world.clock.time} ${eyes.join()} ${all("button, select, input").length} ${world.assets.files.size}`;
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

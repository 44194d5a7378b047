// Shows the reel at a moment. A playing reel controls the camera, so pausing stops the reel but leaves its values in
// place: the scene looks the same, and the user can move the camera to frame a keyframe.

import { edit, isMuted } from "../core/edits.ts";
import { property, type Property } from "../core/property.ts";
import type { World } from "../core/world.ts";
import { cameraProperties } from "../reel/camera-tracks.ts";
import { controlledCamera, settleControls } from "../controls/controls.ts";
import { updateWorld } from "../systems/schedule.ts";
import { pausedPreview, reelOf, showReelAt } from "../animation/film.ts";
import { playingReel, stopReel } from "../animation/reel.ts";

export function createPlayhead(world: World) {
  const camera = controlledCamera(world);
  const mode = camera === undefined ? undefined : property(world, "Controls.mode", camera);
  // During a replay, the user's own clock is the one from before it.
  const [clockBefore, modeBefore] = [{ ...(playingReel(world)?.clockBefore ?? world.clock) }, mode?.read()];
  const pose = cameraProperties(world);
  const viewBefore = pose.map((target) => target.read());
  let time = 0;
  let poseAtPause = "";
  let mutedAtPause = new Map<Property, string>();

  const poseText = () => JSON.stringify(pose.map((target) => target.read()));
  const tracked = () => reelOf(world).tracks.map(({ path }) => property(world, path));
  const muted = () => tracked().filter((target) => target.type.name !== "clock" && isMuted(world, target, true));

  function show(at = time): void {
    showReelAt(world, (time = Math.max(0, Math.min(reelOf(world).seconds, at))));
  }

  function pause(): void {
    show();
    // A game's demo exists only while the reel shows.
    if (!mode || pose.length === 0 || reelOf(world).inputs) return;
    settleControls(world);
    updateWorld(world, 0);
    const held = [...pose, ...playingReel(world)!.channels.map(({ target }) => target)].map(
      (target) => [target, target.read()] as const,
    );
    const sceneTime = world.clock.time;
    stopReel(world);
    if (mode.read() === "auto") edit(world, mode, "orbit");
    for (const [target, value] of held) {
      if (pose.includes(target)) edit(world, target, value, true);
      else target.write(value);
    }
    Object.assign(world.clock, { time: sceneTime, paused: true });
    pausedPreview(world).time = time;
    poseAtPause = poseText();
    mutedAtPause = new Map(muted().map((target) => [target, JSON.stringify(target.read())]));
  }

  return {
    time: () => time,
    show,
    pause,
    /** Shows this moment afresh after an edit, unless the user has moved the camera to frame a keyframe. */
    follow(): void {
      const before = mutedAtPause;
      if (poseText() === poseAtPause) pause();
      mutedAtPause = before;
    },
    /** The reel's tracks that do not play, because the user has set their properties. */
    muted,
    /** Those of them that the user has set since the playhead paused. */
    changed: () => muted().filter((target) => mutedAtPause.get(target) !== JSON.stringify(target.read())),
    /** Restores the user's own view and settings. */
    release(): void {
      show();
      stopReel(world);
      pausedPreview(world).time = undefined;
      if (mode && mode.read() !== modeBefore) edit(world, mode, modeBefore);
      if (modeBefore !== "auto") pose.forEach((target, i) => edit(world, target, viewBefore[i], true));
      Object.assign(world.clock, clockBefore);
    },
  };
}

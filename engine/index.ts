// The public API: `import { ... } from "ridgeline"`.

export { createEngine, type Engine } from "./engine.ts";
export type { EngineEvents, EngineOptions, LevelOptions, LevelSource, Stats } from "./engine.ts";

export { trackChanges } from "./core/changes.ts";
export { component, flatComponent, type Component, type ValuesOf } from "./core/component.ts";
export { field, type Field, type Settings, type Vec2, type Vec3, type Vec4 } from "./core/fields.ts";
export type { Entity } from "./core/store.ts";
export { perWorld, type World } from "./core/world.ts";
export type { LevelDescription } from "./load-level.ts";
export type { Level } from "./level/schema.ts";
export { spawn, type EntityDescription } from "./level/spawn.ts";
export type { CustomShader, Game, GameOptions, System } from "./core/game.ts";

export { Animator } from "./components/animator.ts";
export { Attachment } from "./components/attachment.ts";
export { Body } from "./components/body.ts";
export { Camera } from "./components/camera.ts";
export { Chase } from "./components/chase.ts";
export { Controls } from "./components/controls.ts";
export { Credit } from "./components/credit.ts";
export { Emitter } from "./components/emitter.ts";
export { Flight } from "./components/flight.ts";
export { Route } from "./components/route.ts";
export { Graph } from "./components/graph.ts";
export { Hud } from "./components/hud.ts";
export { Labels } from "./components/labels.ts";
export { Light } from "./components/light.ts";
export { Material } from "./components/material.ts";
export { Menu } from "./components/menu.ts";
export { Mesh } from "./components/mesh.ts";
export { Profile } from "./components/profile.ts";
export { Scatter } from "./components/scatter.ts";
export { Sky } from "./components/sky.ts";
export { Music } from "./components/music.ts";
export { Sound } from "./components/sound.ts";
export { Split } from "./components/split.ts";
export { Title } from "./components/title.ts";
export { Transform } from "./components/transform.ts";
export { Trigger } from "./components/trigger.ts";
export { Units } from "./components/units.ts";

export { facing, heading, RADIANS, turnBetween } from "./core/angles.ts";
export { remembered } from "./core/remembered.ts";
export { action, pressed } from "./timestep/actions.ts";
export { clipEnded, clipTime, playClip, type PlayOptions } from "./animation/clips.ts";
export { jointPosition } from "./animation/joints.ts";
export { clipsOf } from "./scene/model.ts";
export { changeLevel } from "./timestep/level-change.ts";
export { chosen } from "./timestep/menu.ts";
export { pointerRay, type Ray } from "./timestep/pointer-ray.ts";
export { playSound } from "./audio/play-sound.ts";
export { teleport } from "./timestep/interpolation.ts";
export { playedInputs } from "./input/input-log.ts";
export { endRun, isFairRun, startRun } from "./timestep/runs.ts";
export { isReplaying, random } from "./timestep/state.ts";
export { entered, exited, type Contact } from "./physics/triggers.ts";
export { createSimulation, type Simulation, type SimulationOptions } from "./simulation.ts";

export { heightfieldFrom } from "./formats/heightfield.ts";
export type { Heightfield, MeshData, Pixels } from "./formats/types.ts";
export type { Probe } from "./systems/probe.ts";
export { worldPosition } from "./scene/transform.ts";
export { groundOf, type Ground, type GroundHit } from "./terrain/ground.ts";
export * from "./capture/index.ts";

// What every side draws, in no engine's terms. Colours go straight to the screen, lit by ambient plus Lambert.

export const [WIDTH, HEIGHT] = [1280, 720];
export const FOV = 45;
export const BACKGROUND = [0.5, 0.65, 0.85];
export const COLOR = [0.8, 0.75, 0.6];
export const AMBIENT = 0.25;
export const SUN = { toward: [-0.6, 0.64, 0.48], intensity: 0.75 };
export const FILM = { fps: 15, frames: 300, quality: 0.92 };

/** A terrain is `size` across and centred, with `rise` units for each metre: about twice as steep as life. */
export const TERRAIN = { size: 1000, rise: 0.012, near: 1, far: 2000 };

/** A 20 s arc from a view of most of the terrain down to just above its peaks. */
export function flightAt(seconds) {
  const done = seconds / 20;
  const [angle, radius] = [0.4 + 2.6 * done, 560 - 400 * done];
  const position = [radius * Math.sin(angle), 70 + 190 * (1 - done) ** 2, radius * Math.cos(angle)];
  return { position, target: [0, 10, 0] };
}

export const OBJ_VIEW = { position: [0.5, 1, 1.5], target: [0.5, 0.1, 0.5], near: 0.1, far: 10 };

export const SWARM = { count: 20_000, position: [0, 0, 260], target: [0, 0, 0], near: 100, far: 400 };

/** Unit boxes, each at `home + velocity * t`, turned by `spin * t` radians about Z, then X, then Y. All stay in view. */
export function swarmOf(count = SWARM.count) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 1073741823.5 - 1;
  const within = (reach) => Float32Array.from({ length: 3 * count }, (_, i) => random() * reach[i % 3]);
  return { count, home: within([140, 75, 40]), velocity: within([1, 1, 1]), spin: within([2, 2, 2]) };
}

// Summit's two courses. Each is laid along a trail, by metres along it and metres to its right.

import type { Course, Stage } from "./course.ts";

// prettier-ignore
function valley(course: Course): void {
  course.embers(9, 27, 6);
  course.beacon(course.ground(35, 1, 1), { hint: "Run up to a beacon to light it" });
  course.embers(43, 67, 6);

  const stair = course.pillars([[73, -1.5, 0.6], [74, -5.6, 1.1], [72, -9.4, 1.1], [68, -11, 1], [64, -9.8, 1], [60, -10.8, 0.8]]);
  course.beaconRock(56.5, -7.4, stair + 0.8, "Jump from rock to rock");
  course.embers(70, 140, 10, 3);

  course.spire(156, -7, 6, "Out of reach. Face it, and throw a flint");
  course.cairn(146, 6);
  course.embers(154, 264, 11, 3);

  const raised = course.boulder([273, 2], [286, 7], [[292, 0, 0.9], [296, 1.5, 1.1], [300, 0, 1.1], [302, -3.8, 1.1], [300, -7.6, 1]]);
  course.beaconRock(295.2, -8.6, raised + 1, "Up you go");
  course.ember(304, -15);
  course.embers(314, 402, 10, 4);
  course.rockfall(378, 9);
  course.cairn(396, -6);

  const ridge = course.pillars([[411, 0, 0.8], [415.2, 1, 0.9], [419.4, -0.5, 0.9]]);
  course.ferry([423.5, 0, ridge], [437, 0, ridge + 3]);
  const last = course.pillars([[441.2, 0, 0.6], [445.4, 1, 1.1], [449.6, 0, 1.1]], ridge + 3);
  course.beaconRock(454.4, 0, last + 1.1, "Ride the ropeway");

  for (const along of [0, 30, 60, 90, 120, 150, 180])
    for (const side of [-37, 30]) course.scatter("fir", along, side, 20, 26 - along / 9);
  for (const side of [-34, 36]) course.scatter("fir", -40, side, 24, 22);
}

// prettier-ignore
function crest(course: Course): void {
  course.embers(7, 14, 7);
  const edge = course.pillars([[20, 0, 1], [24.2, 1, 0.3], [28.4, -0.5, 0.2]]);
  course.ferry([32.5, 0, edge], [48, 0, edge - 2]);
  const far = course.pillars([[52.2, 0, 0.3], [56.2, 1.5, 0.3, "loose"], [60.2, 0, 0.3, "loose"], [64.2, -1.5, 0.3, "loose"]], edge - 2);
  course.beaconRock(69.2, -1, far + 0.3, "Red rocks sink under you");

  course.embers(78, 84, 6);
  course.swinging([100, -9], [100, 9], 7.5, "Throw as it slows at the end of its rope");
  course.cairn(92, 6);
  course.embers(96, 116, 10, 2);

  const foot = course.ground(122)[1];
  course.ferry([122, 0, foot + 0.6], [122, 0, foot + 13], "lift");
  const high = course.pillars([[126.2, 0, 0.4], [130, 2, 0.9, "loose"], [134, 0.5, 1, "loose"], [137.8, 2.3, 1], [141.6, 0.5, 1, "loose"]], foot + 13);
  course.beaconRock(146.4, 0, high + 1, "Take the lift");

  course.embers(156, 196, 8);
  course.rockfall(167, 2.5);
  course.spire(208, 9, 7, "One more flint");
  course.cairn(214, -4);
  course.embers(206, 222, 8);
  course.beacon(course.ground(232, 0, 1), { hint: "The summit!" }, 1.5);
}

// prettier-ignore
export const STAGES: Stage[] = [
  {
    id: "summit", title: "Summit", menu: "Summit", lay: valley, daylight: 180, sun: [15, 4], azimuth: 258,
    summary: "Run, jump and throw your way up Crestone Peak, and light its beacons before the sun sets.",
    trail: [[-650, -602], [-600, -612], [-560, -618], [-520, -620], [-480, -630], [-440, -635], [-410, -612], [-380, -592], [-360, -640], [-350, -690], [-310, -700], [-260, -720]],
  },
  {
    id: "summit-2", title: "Summit: the crest", menu: "The crest", lay: crest, daylight: 160, sun: [6, -1.5], azimuth: 245, snow: true,
    summary: "Summit's second stage, along the crest to the top.",
    trail: [[-260, -720], [-290, -745], [-320, -770], [-345, -795], [-372, -822], [-385, -842], [-410, -852], [-440, -860]],
  },
];

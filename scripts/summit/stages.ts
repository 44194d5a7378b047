// Summit's two courses. Each is laid along a trail, by metres along it and metres to its right.

import type { Course, Stage } from "./course.ts";

function spur(course: Course): void {
  course.embers(10, 38, 7);
  course.beacon(course.ground(46, 2, 1), { hint: "Run up to a beacon to light it" });
  course.embers(56, 96, 10, 3);

  // prettier-ignore
  const stair = course.pillars([[104, 0, 0.9], [108, 1.5, 0.8], [112, -0.5, 0.8], [116, 1, 0.9], [119.5, 4, 0.8], [120, 8.3, 0.8], [116.5, 11, 0.8]]);
  course.beaconRock(111.5, 11.5, stair + 0.7, "Jump from rock to rock");
  course.embers(128, 178, 10, -3);

  course.spire(203, -9, 9, "Out of reach. Face it, and throw a flint");
  course.cairn(196, 5);
  course.embers(200, 236, 12);

  // prettier-ignore
  const raised = course.boulder([246, 1], [262, -2], [[272, 0, 1], [276, 1.5, 1], [280, 0, 1], [283, -3, 1]]);
  course.beaconRock(288, -4, raised + 0.9, "Push the boulder into the ring");
  course.embers(298, 378, 10, 4);
  course.cairn(340, -6);

  // prettier-ignore
  const ridge = course.pillars([[388, 0, 0.9], [392.2, 1, 0.6], [396.4, -0.5, 0.6]]);
  course.ferry([400.5, 0, ridge], [414, 0, ridge + 2]);
  course.pillars([[418.2, 0, 0.5], [422.4, 1, 0.9], [426.6, 0, 0.9]], ridge + 2); // prettier-ignore
  course.beaconRock(431.5, 0, Math.max(ridge + 5.1, course.ground(431.5)[1] + 3), "Ride the ropeway");

  for (const along of [10, 45, 80, 120, 160]) for (const side of [-38, 42]) course.scatter("fir", along, side, 26, 42 - along / 6);
  course.scatter("fir", -45, 0, 34, 60);
}

function crest(course: Course): void {
  course.embers(8, 16, 8);
  // prettier-ignore
  const edge = course.pillars([[22, 0, 0.9], [26.2, 1, 0.3], [30.4, -0.5, 0.2]]);
  course.ferry([34.5, 0, edge], [48, 0, edge - 1]);
  // prettier-ignore
  const far = course.pillars([[52.2, 0, 0.3], [56.2, 1.5, 0.3, "loose"], [60.2, 0, 0.3, "loose"], [64.2, -1.5, 0.3, "loose"]], edge - 1);
  course.beaconRock(69.2, -1, far + 0.3, "Red rocks sink under you");

  course.embers(80, 88, 8);
  course.swinging([104, -9], [104, 9], 7.5, "Throw as it slows at the end of its rope");
  course.cairn(96, 6);
  course.embers(100, 130, 10, 2);

  course.ferry([137, 0, course.ground(137)[1] + 0.6], [137, 0, course.ground(137)[1] + 9], "lift");
  // prettier-ignore
  const high = course.pillars([[141.2, 0, 0.4], [145, 2, 0.9, "loose"], [149, 0.5, 1, "loose"], [152.8, 2.3, 1], [156.6, 0.5, 1, "loose"]], course.ground(137)[1] + 9);
  course.beaconRock(161.5, 0, high + 1, "Take the lift");

  course.embers(172, 212, 8);
  course.spire(208, 9, 7, "One more flint");
  course.cairn(226, -4);
  course.embers(218, 226, 8);
  course.beacon(course.ground(232, 0, 1), { hint: "The summit!" }, 1.5);
}

// prettier-ignore
export const STAGES: Stage[] = [
  {
    id: "summit", title: "Summit", menu: "Summit", lay: spur, daylight: 240, sun: [17, 7], azimuth: 222,
    summary: "Run, jump and throw your way up Crestone Peak, and light its beacons before the sun sets.",
    trail: [[-640, -600], [-580, -585], [-520, -590], [-470, -595], [-420, -600], [-380, -590], [-360, -640], [-350, -690], [-310, -700], [-260, -720]],
  },
  {
    id: "summit-2", title: "Summit: the crest", menu: "The crest", lay: crest, daylight: 200, sun: [10, 0], azimuth: 245, snow: true,
    summary: "Summit's second stage, along the crest to the top.",
    trail: [[-260, -720], [-290, -745], [-320, -770], [-345, -795], [-372, -822], [-385, -842], [-410, -852], [-440, -860]],
  },
];

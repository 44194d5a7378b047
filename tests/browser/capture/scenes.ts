// Levels whose pictures say what time it is.

/** The background's red is 10 times the reel's second, up to 25 s. */
export const ticking = (seconds = 20) => ({
  version: 1,
  entities: [
    { name: "ball", Mesh: { shape: "sphere", size: 1 }, Material: { color: "#00ff00", shading: "unlit" } },
    { name: "camera", Transform: { position: [0, 0, 3] }, Camera: { background: [0, 0, 0.4] } },
  ],
  reel: {
    seconds,
    tracks: [
      {
        path: "camera.Camera.background",
        curve: "linear",
        keys: [
          [0, [0, 0, 1]],
          [25.5, [1, 0, 1]],
        ],
      },
    ],
  },
});

/** An ESRI grid of one hill. */
export const HILL = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 30\n0 0 0\n0 20 5\n0 0 0\n";

// A landscape's colours. See terrain/palettes.ts.

uniform vec3 palette[8];
#define LOWLAND asLight(palette[0])
#define GRASS asLight(palette[1])
#define FOREST asLight(palette[2])
#define UPLAND asLight(palette[3])
#define ROCK asLight(palette[4])
#define SNOW asLight(palette[5])
#define SHALLOWS asLight(palette[6])
#define DEEPS asLight(palette[7])

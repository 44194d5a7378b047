// A landscape's colours. See terrain/palettes.ts.

uniform vec3 palette[8];
#define LOWLAND palette[0]
#define GRASS palette[1]
#define FOREST palette[2]
#define UPLAND palette[3]
#define ROCK palette[4]
#define SNOW palette[5]
#define SHALLOW_WATER palette[6]
#define DEEP_WATER palette[7]

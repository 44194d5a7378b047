// The colours of a landscape that are not baked. See terrain/palette.ts.

uniform vec3 palette[8];
#define FOREST palette[2]
#define ROCK palette[4]
#define SNOW palette[5]
#define SHALLOW_WATER palette[6]
#define DEEP_WATER palette[7]

// GLSL for three-level.ts, written out for each surface with its constants in place and nothing that it does not use.

const float = (value) => value.toExponential(7);
const vec = (values) => `vec${values.length}(${values.map(float).join()})`;
const when = (wanted, code) => (wanted ? code : "");

function skyFunction({ skyPictures, passes: [{ sky }] }, finite = true) {
  const { centre = [0, 0, 0], values: { halfSize = 0 } = {} } = sky ?? {};
  const toCubeExit = `
    origin -= ${vec(centre)};
    vec3 distances = (${float(halfSize)} - origin * sign(ray)) / abs(ray);
    ray = origin + ray * min(distances.x, min(distances.y, distances.z));`;
  const inCube = skyPictures.length === 6 ? "vec3(ray.xy, -ray.z)" : "vec3(-ray.z, ray.y, ray.x)";
  const gradient = `
    float up = normalize(ray).y, away = 1.0 - abs(up);
    return mix(up > 0.0 ? zenith : nadir, horizon, away * away * away * away);`;
  return `
    uniform samplerCube cube;
    uniform vec3 zenith, horizon, nadir;
    vec3 sky(vec3 origin, vec3 ray) {
      ${when(finite && halfSize > 0, toCubeExit)}
      ${skyPictures.length > 0 ? `return textureCube(cube, ${inCube}).rgb;` : gradient}
    }`;
}

export const skyShaders = (level) => ({
  vertexShader: `
    uniform vec2 spread;
    varying vec3 vRay;
    void main() {
      vRay = vec3(position.xy * spread, -1.0) * mat3(viewMatrix);
      gl_Position = vec4(position, 1.0);
    }`,
  fragmentShader: `
    ${skyFunction(level)}
    varying vec3 vRay;
    void main() {
      gl_FragColor = vec4(sky(cameraPosition, vRay), 1.0);
      ${when(level.skyPictures.length === 0, "gl_FragColor.rgb += (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;")}
    }`,
});

function lightFunctions({ ambient, directional, point }, { specular, shininess }) {
  const highlight = `step(0.0, facing) * pow(max(dot(normal, normalize(toLight + toEye(place))), 0.0), ${float(shininess)})`;
  const shine = (toLight, light) => `{
    vec3 toLight = ${toLight};
    float facing = dot(normal, toLight);
    sum += ${light} * (color * max(facing, 0.0) ${when(specular > 0, `+ ${float(specular)} * ${highlight}`)});
  }`;
  const fromPoint = ({ vector, color, range }) => {
    const away = `(${vec(vector)} - place)`;
    return shine(
      `normalize${away}`,
      vec(color) + when(range, ` / (1.0 + dot(${away}, ${away}) / ${float(range ** 2)})`),
    );
  };
  return `
    uniform float perspective;
    vec3 toEye(vec3 place) {
      return normalize(mix(vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z), cameraPosition - place, perspective));
    }
    vec3 lit(vec3 color, vec3 place, vec3 normal) {
      vec3 sum = color * ${vec(ambient)};
      ${directional.map(({ vector, color }) => shine(vec(vector), vec(color))).join("")}
      ${point.map(fromPoint).join("")}
      return sum;
    }`;
}

export function surfaceShaders({ defines, material, colors, texture, slopeScale }, tint, level) {
  const has = (name) => defines.includes(name);
  const faceNormal = (place) => `normalize(cross(dFdx(${place}), dFdy(${place})))`;
  const normal = has("FACETED") ? faceNormal("vPlace") : "normalize(vNormal)";
  const perVertex = has("SHADE_GOURAUD") && !has("FACETED");
  const shading = {
    phong: `lit(color.rgb, vPlace, ${normal})`,
    gouraud: perVertex ? "color.rgb" : `lit(color.rgb, vPlace, ${normal})`,
    overhead: `color.rgb * abs(${faceNormal("vSlope")}.y)`,
    mirror: `sky(vPlace, reflect(-toEye(vPlace), ${normal}))`,
    unlit: "color.rgb",
  }[has("SHADE_UNLIT") ? "unlit" : material.shading];
  const color = `${vec(tint.slice(0, 3))} ${when(colors, "* color")}`;
  const main = `
    vec4 color = vec4(${colors || perVertex ? "vColor" : color}, ${float(tint[3])});
    color.rgb = ${shading};
    ${when(texture, `color ${has("TEXTURE_REPLACE") ? "=" : "*="} texture2D(picture, vUv);`)}
    gl_FragColor = color;`;

  // Only what the fragment shader reads is interpolated.
  const varyings = [
    ["vec3", "vPlace", "place"],
    ["vec3", "vNormal", "normalToWorld * normal"],
    ["vec3", "vSlope", `position * ${vec(slopeScale)}`],
    ["vec2", "vUv", "uv"],
    ["vec3", "vColor", perVertex ? `lit(${color}, place, normalize(normalToWorld * normal))` : color],
  ].filter(([, name]) => main.includes(name));
  const common =
    varyings.map(([type, name]) => `varying ${type} ${name};`).join("") + lightFunctions(level.lighting, material);
  return {
    vertexShader: `${common}
      uniform mat3 normalToWorld;
      void main() {
        vec3 place = (modelMatrix * vec4(position, 1.0)).xyz;
        vec4 seen = modelViewMatrix * vec4(position, 1.0);
        ${when(has("BILLBOARD"), "seen.xy += normal.xy * length(modelMatrix[0].xyz);")}
        ${varyings.map(([, name, value]) => `${name} = ${value};`).join("")}
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: `${common} ${skyFunction(level, material.mirrorLookup === "intersection")}
      uniform sampler2D picture;
      void main() { ${main} }`,
  };
}

// glTF's metallic-roughness shading, lit by the Sky. It is in models/, which is downloaded on first use.

import type { MaterialDefinition } from "../material.ts";
import phong from "./phong.ts";

const pbr: MaterialDefinition = (surface) => surface.frame.models?.pbrShader(surface) ?? phong(surface);
export default pbr;

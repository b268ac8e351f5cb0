/** The one program that draws records. Colours in it are multiplied by their alpha. */

import { layout } from "bee:kernels";

/** The least that WebGL 2 promises. */
export const TEXTURE_UNITS = 16;

/**
 * The first field and the size of each attribute. Copies have all of an attribute of their own, or
 * none. The position is first, since some drivers are slow if the first is a constant.
 */
export const ATTRIBUTES = [
  [layout.X, 2],
  [layout.A, 4],
  [layout.WIDTH, 2],
  [layout.SOURCE_X, 2],
  [layout.IMAGE, 1],
  [layout.ALPHA, 1],
  [layout.COLOR, 1],
  [layout.SECOND_COLOR, 2],
];

/** A field of the record. @param {string} name */
function field(name) {
  const at = layout[name];
  const index = ATTRIBUTES.findIndex(([first, size]) => first <= at && at < first + size);
  return `part${index}[${at - ATTRIBUTES[index][0]}]`;
}
/** @param {string} direction */
const varyings = (direction) => `
  ${direction} vec2 point;             // In the thing's own pixels.
  flat ${direction} vec2 box;          // Its width and height.
  flat ${direction} vec2 sharpness;    // Device pixels to one of its own, across each edge.
  flat ${direction} vec2 detail;       // An image's source corner; a shape's outline and radius.
  flat ${direction} vec4 color;
  flat ${direction} vec4 secondColor;
  flat ${direction} int unit;          // The image's texture unit, or the negative of a look.
`;

export const VERTEX = `#version 300 es
${ATTRIBUTES.map((_, index) => `layout(location = ${index}) in vec4 part${index};`).join("\n")}
uniform vec2 size;
uniform float handles[${TEXTURE_UNITS}];
${varyings("out")}

vec4 unpack(float rgb, float alpha) {
  return vec4(vec3((ivec3(rgb) >> ivec3(16, 8, 0)) & 255) / 255.0, 1.0) * alpha;
}

void main() {
  vec2 across = vec2(${field("A")}, ${field("B")});
  vec2 down = vec2(${field("C")}, ${field("D")});
  float image = ${field("IMAGE")};
  float area = abs(across.x * down.y - across.y * down.x);
  box = vec2(${field("WIDTH")}, ${field("HEIGHT")});
  detail = vec2(${field("SOURCE_X")}, ${field("SOURCE_Y")});
  color = unpack(${field("COLOR")}, ${field("ALPHA")});
  secondColor = unpack(${field("SECOND_COLOR")}, ${field("SECOND_ALPHA")});
  sharpness = area / vec2(length(down), length(across));
  vec2 margin = 1.0 / sharpness;
  unit = int(image);
  if (image < 0.0) margin += detail.x / 2.0;
  else {
    for (int each = 0; each < ${TEXTURE_UNITS}; each++) if (handles[each] == image) unit = each;
    // As in Canvas 2D, an image along the pixel grid has hard edges unless it is very thin.
    bool isAligned = across.x * across.y == 0.0 && down.x * down.y == 0.0;
    if (isAligned && all(greaterThanEqual(box * sharpness, vec2(1.0)))) {
      margin = vec2(0.0);
      sharpness = vec2(1e6);
    }
  }
  point = mix(-margin, box + margin, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  vec2 device = vec2(${field("X")}, ${field("Y")}) + across * point.x + down * point.y;
  bool shows = image != ${layout.BLANK}.0 && area > 0.0;
  gl_Position = shows ? vec4((device / size * 2.0 - 1.0) * vec2(1, -1), 0, 1) : vec4(2, 2, 0, 1);
}`;

/** A sampler's index must be a constant. @param {number} index */
const texelCase = (index) =>
  `case ${index}: return textureLod(images[${index}], at / vec2(textureSize(images[${index}], 0)), 0.0);`;

export const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D images[${TEXTURE_UNITS}];
${varyings("in")}
// How far a shape's outline hides its fill: by its alpha, and by its colour.
uniform vec2 hiding;
out vec4 result;

vec4 texel(vec2 at) {
  switch (unit) { ${Array.from({ length: TEXTURE_UNITS }, (_, index) => texelCase(index)).join("\n")} }
  return vec4(0);
}

// The share of this pixel that the box covers, with its edges moved outwards by "growth".
float boxCover(float growth) {
  vec2 first = clamp((point + growth) * sharpness + 0.5, 0.0, 1.0);
  vec2 second = clamp((point - box - growth) * sharpness + 0.5, 0.0, 1.0);
  vec2 cover = max(first - second, 0.0);
  return cover.x * cover.y;
}

// The same for an ellipse, or a box with round corners.
float roundCover(float growth) {
  vec2 radii = max(box / 2.0, 1e-4);
  vec2 at = max(abs(point - radii), 1e-4);
  vec2 normal;
  float outside;
  if (unit == ${-layout.ELLIPSE}) {
    float level = length(at / radii);
    normal = at / (radii * radii * level);
    outside = (level - 1.0) / length(normal);
  } else {
    float radius = min(detail.y, min(radii.x, radii.y));
    vec2 beyond = at - radii + radius;
    normal = min(beyond.x, beyond.y) > 0.0 ? beyond : beyond.x > beyond.y ? vec2(1, 0) : vec2(0, 1);
    outside = dot(beyond, normalize(normal)) - radius;
  }
  vec2 thickness = clamp((box + 2.0 * growth) * sharpness, 0.0, 1.0);
  float cover = clamp(0.5 + (growth - outside) / length(normalize(normal) / sharpness), 0.0, 1.0);
  return cover * thickness.x * thickness.y;
}

float cover(float growth) {
  return unit == ${-layout.RECTANGLE} && detail.y == 0.0 ? boxCover(growth) : roundCover(growth);
}

void main() {
  if (unit >= 0) {
    // Kept half a pixel inside, so that smoothing does not mix in a frame's neighbours.
    vec2 inset = min(vec2(0.5), box / 2.0);
    vec4 tinted = texel(detail + clamp(point, inset, box - inset)) * color;
    tinted.rgb = tinted.rgb * (1.0 - secondColor.a) + secondColor.rgb * tinted.a;
    result = sharpness.x == 1e6 ? tinted : tinted * boxCover(0.0);
  } else {
    vec4 outline = vec4(0);
    if (secondColor.a > 0.0) outline = secondColor * (cover(detail.x / 2.0) - cover(-detail.x / 2.0));
    result = outline + color * cover(0.0) * (1.0 - hiding.x * outline.a - hiding.y * outline);
  }
}`;

// The input files of the checks, made from nothing.
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 2, 0];
const QUARTER = Math.SQRT1_2;

/** A document with one external buffer, to which `add` appends an accessor. */
function startFile() {
    const json = { asset: { version: '2.0' }, accessors: [], bufferViews: [] };
    let bytes = Buffer.alloc(0);
    const add = (type, values, more = {}) => {
        const isFloat = more.componentType === undefined;
        const data = Buffer.from((isFloat ? new Float32Array(values) : new Uint8Array(values)).buffer);
        json.bufferViews.push({ buffer: 0, byteOffset: bytes.length, byteLength: data.length });
        bytes = Buffer.concat([bytes, data]);
        const bufferView = json.bufferViews.length - 1;
        const count = values.length / WIDTHS[type];
        return json.accessors.push({ bufferView, componentType: 5126, type, count, ...more }) - 1;
    };
    const finish = (file, rest) => {
        const name = `${path.basename(file, '.gltf')} data.bin`;
        fs.writeFileSync(path.join(path.dirname(file), name), bytes);
        const buffers = [{ uri: encodeURIComponent(name), byteLength: bytes.length }];
        fs.writeFileSync(file, JSON.stringify({ ...json, buffers, ...rest }));
        return file;
    };
    return { add, finish };
}

function pngChunk(type, data) {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    const chunk = Buffer.alloc(body.length + 8);
    chunk.writeUInt32BE(data.length, 0);
    body.copy(chunk, 4);
    // A gzip stream ends with the same checksum that PNG uses, and then the length.
    const packed = zlib.gzipSync(body);
    chunk.writeUInt32BE(packed.readUInt32LE(packed.length - 8), body.length + 4);
    return chunk;
}

function texturedMaterial(folder, name, colour) {
    const png = Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        pngChunk('IHDR', [0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 0]),
        pngChunk('IDAT', zlib.deflateSync(Buffer.from([0, ...colour]))),
        pngChunk('IEND', []),
    ]);
    fs.writeFileSync(path.join(folder, name), png);
    return {
        images: [{ uri: encodeURIComponent(name) }],
        samplers: [{}],
        textures: [{ source: 0, sampler: 0 }],
        materials: [
            {
                pbrMetallicRoughness: { baseColorTexture: { index: 0 } },
                extensions: { KHR_materials_clearcoat: { clearcoatTexture: { index: 0 } } },
            },
        ],
    };
}

/** A skinned, textured figure with a clip, a lamp, an animated bird and an unevenly scaled table. */
export function writeFigure(folder, name = 'figure') {
    const { add, finish } = startFile();
    const attributes = {
        POSITION: add('VEC3', TRIANGLE, { min: [0, 0, 0], max: [1, 2, 0] }),
        TEXCOORD_0: add('VEC2', [0, 0, 1, 0, 0, 1]),
        JOINTS_0: add('VEC4', [0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0], { componentType: 5121 }),
        WEIGHTS_0: add('VEC4', [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]),
    };
    const bind = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1];
    const input = add('SCALAR', [0, 1], { min: [0], max: [1] });
    const samplers = [
        { input, output: add('VEC4', [0, 0, 0, 1, 0, 0, QUARTER, QUARTER]) },
        { input, output: add('VEC3', [0, 3, 0, 4, 3, 1]) },
    ];
    const channels = [
        { sampler: 0, target: { node: 2, path: 'rotation' } },
        { sampler: 1, target: { node: 6, path: 'translation' } },
    ];
    return finish(path.join(folder, `${name}.gltf`), {
        extensionsUsed: ['KHR_materials_clearcoat', 'KHR_lights_punctual'],
        extensions: { KHR_lights_punctual: { lights: [{ type: 'point' }] } },
        scene: 0,
        scenes: [{ nodes: [0, 4, 5, 6] }],
        nodes: [
            { name: 'rig', children: [1], scale: [0.5, 0.5, 0.5] },
            { name: 'hip', children: [2] },
            { name: 'arm', children: [3], translation: [0, 1, 0] },
            { name: 'hand', translation: [0, 1, 0] },
            { name: 'body', mesh: 0, skin: 0 },
            { name: 'table', children: [7], translation: [3, 0, 0], scale: [2, 1, -0.5] },
            { name: 'bird', translation: [0, 3, 0], rotation: [0, 0.6, 0, 0.8] },
            { name: 'lamp', rotation: [0, 0, 0.6, 0.8], extensions: { KHR_lights_punctual: { light: 0 } } },
        ],
        meshes: [{ primitives: [{ attributes, material: 0 }] }],
        skins: [
            { joints: [1, 2, 3], skeleton: 1, inverseBindMatrices: add('MAT4', [0, 1, 2].flatMap(bind)) },
        ],
        animations: [{ name: 'wave', samplers, channels }],
        ...texturedMaterial(folder, `${name} é#.png`, [200, 90, 0]),
    });
}

/** Numbers from 0 to 1 that depend on `seed` alone. */
export function generator(seed) {
    let state = seed;
    return () => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return state / 2 ** 32;
    };
}

/** `count` nodes, each at the top or under an earlier one, turned, mirrored and unevenly scaled. */
export function writeRandomScene(file, random, count) {
    const signed = () => 2 * random() - 1;
    const nodes = [];
    const roots = [];
    for (let index = 0; index < count; index++) {
        const turn = Array.from({ length: 4 }, signed);
        nodes.push({
            translation: Array.from({ length: 3 }, () => 5 * signed()),
            rotation: turn.map((part) => part / Math.hypot(...turn)),
            scale: Array.from({ length: 3 }, () => (random() < 0.25 ? -1 : 1) * 2 ** signed()),
        });
        if (index === 0 || random() < 0.2) {
            roots.push(index);
        } else {
            const parent = nodes[Math.floor(random() * index)];
            parent.children = [...(parent.children ?? []), index];
        }
    }
    fs.writeFileSync(file, JSON.stringify({ asset: { version: '2.0' }, scenes: [{ nodes: roots }], nodes }));
    return file;
}

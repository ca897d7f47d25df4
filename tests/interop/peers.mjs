// What other software makes of a file: Khronos's validator and three.js's loader.
import fs from 'node:fs';
import path from 'node:path';
import validator from 'gltf-validator';
import { AnimationMixer, Group, LoopOnce } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

function readUri(file, uri) {
    if (uri.startsWith('data:')) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
    return fs.readFileSync(path.resolve(path.dirname(file), decodeURIComponent(uri)));
}

function arrayBufferOf(bytes) {
    return new Uint8Array(bytes).buffer;
}

/** The validator's errors, as a count for each code. A file that cannot be found is an error too. */
export async function validatorErrors(file) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {
        maxIssues: 0,
        externalResourceFunction: async (uri) => new Uint8Array(readUri(file, uri)),
    });
    const counts = {};
    for (const { code, severity } of report.issues.messages) {
        if (severity === 0) counts[code] = (counts[code] ?? 0) + 1;
    }
    return counts;
}

// Node.js has no images, and its fetch reads no files.
function withoutBrowser(file) {
    return (parser) => {
        const loadStoredBuffer = parser.loadBuffer.bind(parser);
        parser.loadBuffer = async (index) => {
            const { uri } = parser.json.buffers[index];
            return uri === undefined ? loadStoredBuffer(index) : arrayBufferOf(readUri(file, uri));
        };
        parser.assignTexture = async () => null;
        return { name: 'without_browser' };
    };
}

/** Each node's world matrix in three.js, at rest or at `time` in clip number `clip`. */
export async function threeWorlds(file, clip, time) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(withoutBrowser(file));
    const gltf = await loader.parseAsync(arrayBufferOf(fs.readFileSync(file)), '');
    const nodes = await gltf.parser.getDependencies('node');
    const all = new Group();
    for (const node of nodes) {
        if (!node.parent || gltf.scenes.includes(node.parent)) all.add(node);
    }
    if (clip !== undefined) {
        const mixer = new AnimationMixer(all);
        const action = mixer.clipAction(gltf.animations[clip]).setLoop(LoopOnce);
        action.clampWhenFinished = true;
        action.play();
        mixer.setTime(time);
    }
    all.updateMatrixWorld(true);
    return nodes.map((node) => node.matrixWorld.elements);
}

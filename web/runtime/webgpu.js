// The calls of backends/webgpu/imports.h, on a worker's one WebGPU device.

/** @type {GPUErrorFilter[]} In the order in which one kind of error causes the next. */
const ERROR_KINDS = ["out-of-memory", "internal", "validation"];
// Keeps the browser's cache of shaders out of compile times.
const UNIQUE_COMMENT = `// ${Math.random()}\n`;

/** @type {GPUAdapter} */
let adapter;
/** @type {GPUDevice} */
let device;
/** @type {Record<string, number>} */
const requiredLimits = {};
/** @type {string | undefined} */
let loss;
/** @type {GPUCommandEncoder | undefined} */
let encoder;
/** @type {GPUComputePassEncoder | undefined} */
let pass;

/** @type {Map<number, GPUBuffer | GPUComputePipeline | GPUBindGroup>} */
const objects = new Map();
let lastHandle = 0;

/** @param {GPUBuffer | GPUComputePipeline | GPUBindGroup} object */
function keep(object) {
    objects.set(++lastHandle, object);
    return lastHandle;
}

/** @param {number} handle */
const buffer = (handle) => /** @type {GPUBuffer} */ (objects.get(handle));
/** @param {number} handle */
const pipeline = (handle) => /** @type {GPUComputePipeline} */ (objects.get(handle));

function catchErrors() {
    for (const kind of [...ERROR_KINDS].reverse()) device.pushErrorScope(kind);
}

/** Each rejects if its kind of error has happened since the last call. */
function takeErrors() {
    const scopes = ERROR_KINDS.map(async (kind) => {
        const error = await device.popErrorScope();
        if (error) throw new Error(`${kind} error: ${error.message}`);
    });
    catchErrors();
    return scopes;
}

/**
 * Waits for `work`, and returns the first error since the last wait, or else "".
 * @param {Promise<unknown>} work
 * @param {boolean} defersErrors leaves those that must be asked for to a later wait
 * @returns {Promise<string>}
 */
async function settle(work, defersErrors = false) {
    const results = await Promise.allSettled([...(defersErrors ? [] : takeErrors()), work]);
    const failure = results.find((result) => result.status === "rejected");
    return loss ?? (failure ? failure.reason.message || failure.reason.name : "");
}

export async function findAdapter() {
    const found = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
    if (found) adapter = found;
    return Boolean(found);
}

/** @param {string} name */
export function adapterInfo(name) {
    return String(Reflect.get(adapter.info, name) ?? "");
}

/** @param {string} name */
export function adapterLimit(name) {
    return Math.min(Reflect.get(adapter.limits, name), 2 ** 32 - 1);
}

/** @param {string} name @param {number} value */
export function requireLimit(name, value) {
    requiredLimits[name] = value;
}

export async function open() {
    try {
        device = await adapter.requestDevice({ requiredLimits });
    } catch (error) {
        return String(error);
    }
    device.lost.then((info) => (loss = `the device was lost: ${info.message || info.reason}`));
    catchErrors();
    return finish();
}

export function close() {
    device?.destroy();
}

/** @param {string} glsl */
export async function translate(glsl) {
    return (await import("./wgsl.js")).translate(glsl);
}

/** @param {string} code @param {number} count @param {number} writable */
export async function createPipeline(code, count, writable) {
    /** @type {GPUBufferBindingType[]} */
    const types = Array.from({ length: count }, (_, i) =>
        (writable >> i) & 1 ? "storage" : "read-only-storage",
    );
    types.push("uniform");
    const entries = types.map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type },
    }));
    const bindGroupLayouts = [device.createBindGroupLayout({ entries })];
    const made = device.createComputePipelineAsync({
        layout: device.createPipelineLayout({ bindGroupLayouts }),
        compute: { module: device.createShaderModule({ code: code + UNIQUE_COMMENT }) },
    });
    const failure = await settle(made);
    return { failure, handle: failure ? 0 : keep(await made) };
}

/** @param {number} size @param {number} usage */
export function createBuffer(size, usage) {
    return keep(device.createBuffer({ size, usage }));
}

/** @param {number} program @param {Uint32Array} ranges A buffer, an offset and a size for each. */
export function createBindGroup(program, ranges) {
    const entries = Array.from({ length: ranges.length / 3 }, (_, binding) => {
        const [handle, offset, size] = ranges.subarray(3 * binding);
        return { binding, resource: { buffer: buffer(handle), offset, size } };
    });
    const layout = pipeline(program).getBindGroupLayout(0);
    return keep(device.createBindGroup({ layout, entries }));
}

/** @param {number} handle */
export function release(handle) {
    const object = objects.get(handle);
    if (object instanceof GPUBuffer) object.destroy();
    objects.delete(handle);
}

function outsidePass() {
    pass?.end();
    pass = undefined;
    return (encoder ??= device.createCommandEncoder());
}

function insidePass() {
    return (pass ??= outsidePass().beginComputePass());
}

/** @param {number} handle */
export function clear(handle) {
    outsidePass().clearBuffer(buffer(handle));
}

/** @param {number} from @param {number} offset @param {number} to @param {number} bytes */
export function copy(from, offset, to, bytes) {
    outsidePass().copyBufferToBuffer(buffer(from), offset, buffer(to), 0, bytes);
}

/** @param {number} program @param {number} group */
export function bind(program, group) {
    insidePass().setPipeline(pipeline(program));
    insidePass().setBindGroup(0, /** @type {GPUBindGroup} */ (objects.get(group)));
}

/** @param {number} workgroups */
export function dispatch(workgroups) {
    insidePass().dispatchWorkgroups(workgroups);
}

/** @param {number} handle */
export function dispatchIndirect(handle) {
    insidePass().dispatchWorkgroupsIndirect(buffer(handle), 0);
}

export function submit() {
    if (encoder) device.queue.submit([outsidePass().finish()]);
    encoder = undefined;
}

/** @param {number} handle @param {number} offset @param {Uint8Array<ArrayBuffer>} data */
export function write(handle, offset, data) {
    device.queue.writeBuffer(buffer(handle), offset, data);
}

/** @param {number} handle @param {number} bytes @param {(data: Uint8Array) => void} store */
export async function read(handle, bytes, store, defersErrors = false) {
    submit();
    const failure = await settle(buffer(handle).mapAsync(GPUMapMode.READ, 0, bytes), defersErrors);
    if (!failure) store(new Uint8Array(buffer(handle).getMappedRange(0, bytes)));
    buffer(handle).unmap();
    return failure;
}

export function finish(defersErrors = false) {
    submit();
    return settle(device.queue.onSubmittedWorkDone(), defersErrors);
}

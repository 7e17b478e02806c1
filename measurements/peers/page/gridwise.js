// Gridwise's reduction and scan. It has no map and no histogram.

const FOLDER = "/gridwise";

/**
 * Leaves zeros, so that the next check sees only what later runs write.
 * @param {GPUDevice} device
 * @param {GPUBuffer} buffer
 */
async function takeFloats(device, buffer) {
    const { size } = buffer;
    const copy = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, 0, copy, 0, size);
    encoder.clearBuffer(buffer);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    const values = new Float32Array(copy.getMappedRange().slice(0));
    copy.destroy();
    return values;
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernel>}
 */
async function decoupledScan({ op }, { inputs: [x], reference }) {
    // Its index.mjs names exports that do not exist.
    const { BinOpAddF32 } = await import(`${FOLDER}/binop.mjs`);
    const { DLDFScan } = await import(`${FOLDER}/scandldf.mjs`);
    const adapter = await navigator.gpu.requestAdapter({ powerPreference: "high-performance" });
    if (!adapter) throw new Error("there is no WebGPU adapter");
    // Its emulation of subgroups does not finish on SwiftShader.
    const device = await adapter.requestDevice({ requiredFeatures: ["subgroups"] });
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const inputBuffer = device.createBuffer({ size: x.byteLength, usage });
    const outputBuffer = device.createBuffer({ size: reference.byteLength, usage });
    device.queue.writeBuffer(inputBuffer, 0, x);
    const type = op === "sum" ? "reduce" : op;
    const scan = new DLDFScan({ device, binop: BinOpAddF32, datatype: "f32", type });
    scan.registerBuffer({ label: "inputBuffer", buffer: inputBuffer });
    scan.registerBuffer({ label: "outputBuffer", buffer: outputBuffer });
    return {
        async run() {
            await scan.execute();
            await device.queue.onSubmittedWorkDone();
        },
        read: () => takeFloats(device, outputBuffer),
    };
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernels>}
 */
export async function kernels(task, data) {
    return { DLDFScan: () => decoupledScan(task, data) };
}

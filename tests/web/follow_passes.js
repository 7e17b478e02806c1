// Runs an export for WebGPU by nothing but what its passes.txt says.
// @ts-nocheck: the tests have no types for WebGPU.

// `files` are Base64 by path, and `inputs` are some of those paths. Gives the result's words.
export async function follow(files, inputs) {
    const bytes = (path) => Uint8Array.from(atob(files[path]), (c) => c.charCodeAt(0));
    const text = (path) => new TextDecoder().decode(bytes(path));
    const [, arrays, steps, result] = text("passes.txt").split(/^(?:Arrays.*|Steps|Result)$/m);
    const device = await (await navigator.gpu.requestAdapter()).requestDevice();
    const { STORAGE, COPY_SRC, COPY_DST, INDIRECT, UNIFORM, MAP_READ } = GPUBufferUsage;

    const buffers = {};
    for (const [, name, size, start] of arrays.matchAll(/(\w+): (\d+) bytes; (.*)/g)) {
        buffers[name] = device.createBuffer({ size: +size, usage: STORAGE | COPY_SRC | COPY_DST | INDIRECT });
        const path = inputs[start.match(/input (\d)/)?.[1]] ?? start.match(/tables\S+/)?.[0];
        device.queue.writeBuffer(buffers[name], 0, path ? bytes(path) : new Uint8Array(+size).fill(0xa5));
    }

    const encoder = device.createCommandEncoder();
    for (const step of steps.split(/^ +\d+\. /m).slice(1)) {
        if (step.startsWith("clear")) {
            encoder.clearBuffer(buffers[step.split(" ")[1]]);
            continue;
        }
        const bindings = [...step.matchAll(/binding (\d): (\S+) buffer, (\d+) bytes(?: of (\w+) from byte (\d+))?/g)];
        const constants = device.createBuffer({ size: 64, usage: UNIFORM | COPY_DST });
        for (const [, offset, value] of step.matchAll(/byte (\d+): uint \w+ = (\d+)/g))
            device.queue.writeBuffer(constants, +offset, new Uint32Array([+value]));
        const layout = device.createBindGroupLayout({
            entries: bindings.map(([, at, type]) => ({ binding: +at, visibility: GPUShaderStage.COMPUTE, buffer: { type } })),
        });
        const pass = encoder.beginComputePass();
        pass.setPipeline(device.createComputePipeline({
            layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
            compute: { module: device.createShaderModule({ code: text(`${step.match(/shaders\/\w+/)}.wgsl`) }) },
        }));
        const entries = bindings.map(([, at, , size, name, offset]) => (
            { binding: +at, resource: { buffer: buffers[name] ?? constants, offset: +(offset ?? 0), size: +size } }));
        pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
        const [, count, from] = step.match(/dispatch (?:(\d+) x|indirectly.* (\w+))/);
        if (from) pass.dispatchWorkgroupsIndirect(buffers[from], 0);
        else pass.dispatchWorkgroups(+count);
        pass.end();
    }

    const [, words, name] = result.match(/(\d+) words of (\w+), from its start/);
    const read = device.createBuffer({ size: 4 * words, usage: MAP_READ | COPY_DST });
    encoder.copyBufferToBuffer(buffers[name], 0, read, 0, read.size);
    device.queue.submit([encoder.finish()]);
    await read.mapAsync(GPUMapMode.READ);
    return [...new Uint32Array(read.getMappedRange())];
}

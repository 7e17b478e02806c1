// What a page with WebGL of its own does with an exported module. test_web.py runs these.
// @ts-nocheck: that module exists only in an export.
import { create, destroy, read, run } from "./kernel.js";

function busyContext() {
    const gl = document.createElement("canvas").getContext("webgl2");
    for (const name of [gl.BLEND, gl.CULL_FACE, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD]) gl.enable(name);
    gl.scissor(0, 0, 1, 1);
    gl.colorMask(false, true, false, true);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    return gl;
}

export async function canvasHistograms() {
    const [width, height] = [101, 37];
    const paint = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    const gl = busyContext();
    const kernel = await create(gl);
    const texture = gl.createTexture();
    const [got, expected] = [[], []];
    for (const colour of ["orange", "teal"]) {
        paint.fillStyle = paint.createLinearGradient(0, 0, width, height);
        paint.fillStyle.addColorStop(0, colour);
        paint.fillStyle.addColorStop(1, "navy");
        paint.fillRect(0, 0, width, height);
        gl.bindTexture(gl.TEXTURE_2D, texture);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, paint.canvas);
        got.push(...run(kernel, { pixels: { texture, width, height } }).result.subarray(0, 768));

        const counts = Array(768).fill(0);
        paint.getImageData(0, 0, width, height).data.forEach((level, i) => {
            if (i % 4 < 3) counts[256 * (i % 4) + level]++;
        });
        expected.push(...counts);
    }
    destroy(kernel);
    return [got, expected];
}

// By the layout that passes.txt gives, for one page.
function wordsOf(gl, { buffer, texture, kind, channels, planes, columns, rows }, count) {
    const words = new Uint32Array(count);
    if (buffer) {
        gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
        gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, words);
        gl.bindBuffer(gl.COPY_READ_BUFFER, null);
        return words;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const layers = Array.from({ length: planes }, (_, layer) => {
        if (kind === gl.TEXTURE_2D) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, kind, texture, 0);
        else gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, 0, layer);
        const texels = new Uint32Array(4 * columns * rows);
        gl.readPixels(0, 0, columns, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, texels);
        return texels;
    });
    return words.map((_, word) => {
        const texel = Math.floor(word / channels);
        return layers[texel % planes][4 * Math.floor(texel / planes) + (word % channels)];
    });
}

export async function scanOnTheDevice() {
    const gl = busyContext();
    const kernel = await create(gl);
    const values = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, values);
    gl.bufferData(gl.ARRAY_BUFFER, Uint32Array.from({ length: 1003 }, (_, i) => i), gl.STATIC_DRAW);

    let waits = 0;
    const waiting = ["readPixels", "getBufferSubData", "getError", "finish"];
    run(kernel, { values: new Uint32Array(1003) });
    for (const name of waiting) gl[name] = () => waits++;
    run(kernel, { values }, { read: false });
    for (const name of waiting) delete gl[name];

    const answer = { waits, held: [...wordsOf(gl, kernel.result, 1003)], read: [...read(kernel).result] };
    try {
        run(kernel, { values: new Uint32Array(1002) });
    } catch (error) {
        answer.refusal = error.name;
    }
    return answer;
}

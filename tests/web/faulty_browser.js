// The test server puts this before each worker's script, to make a sound browser misbehave. Most
// faults strike the cases whose output starts with a word of all ones.
{
  const fault = /** @type {string} */ ("FAULT_NAME");
  const HEAP_BYTES = 128 << 20;
  const STALLED_READ = 12;
  const DAY_MS = 864e5;
  const { readPixels } = WebGL2RenderingContext.prototype;
  const { grow } = WebAssembly.Memory.prototype;
  let reads = 0;

  /** @type {Record<string, (gl: WebGL2RenderingContext) => void>} */
  const strikes = {
    "lost-context": (gl) => gl.getExtension("WEBGL_lose_context")?.loseContext(),
    hang: () => {
      for (;;);
    },
    // Waits inside a sample until the test lets the server answer, and that seems to take a day.
    stall: () => {
      if (++reads !== STALLED_READ) return;
      const request = new XMLHttpRequest();
      request.open("POST", "/", false);
      request.send("stalled");
      const now = performance.now.bind(performance);
      performance.now = () => now() + DAY_MS;
    },
  };

  /** @param {...any} all */
  WebGL2RenderingContext.prototype.readPixels = function (...all) {
    Reflect.apply(readPixels, this, all);
    const [pixels, offset = 0] = all.slice(6);
    if (pixels[offset] === 0xffffffff) strikes[fault]?.(this);
  };

  /** @param {number} pages */
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (fault === "small-heap" && this.buffer.byteLength + pages * 65536 > HEAP_BYTES) {
      throw new RangeError("out of memory");
    }
    return grow.call(this, pages);
  };

  // On WebGPU faults strike the cases whose input starts with such a word.
  if ("GPUAdapter" in globalThis) {
    const { requestDevice } = GPUAdapter.prototype;

    /** @type {Record<string, (device: GPUDevice) => unknown>} */
    const deviceStrikes = {
      "lost-device": (device) => device.destroy(),
      "invalid-call": (device) => device.createBuffer({ size: 4, usage: 0 }),
      "full-device": (device) => {
        device.popErrorScope = async () => new GPUOutOfMemoryError("full");
      },
    };

    /** @param {GPUDeviceDescriptor} [options] */
    GPUAdapter.prototype.requestDevice = async function (options) {
      const device = await requestDevice.call(this, options);
      const writeBuffer = device.queue.writeBuffer.bind(device.queue);
      device.queue.writeBuffer = (buffer, offset, /** @type {Uint8Array<ArrayBuffer>} */ data) => {
        if (data.subarray(0, 4).every((byte) => byte === 0xff)) deviceStrikes[fault]?.(device);
        return writeBuffer(buffer, offset, data);
      };
      return device;
    };
  }
}

// What the *_library.js files can reach, from inside the generated module.

interface CommandBindings {
    children: import("./child.js").Child[];
    startChild(): import("./child.js").Child;
    awaitNews(): Promise<void>;
    isStopped(): boolean;
}

interface WorkerBindings {
    wasHidden(): Promise<boolean>;
    exchange(reply: string | undefined): Promise<string>;
}

// A command has `command`, and a worker the ones after it.
interface Bindings {
    browser: typeof import("./browser.js");
    clock: import("./clock.js").Clock;
    command: CommandBindings;
    worker: WorkerBindings;
    webgl: import("./webgl.js").WebGl;
    webgpu: typeof import("./webgpu.js");
}

interface Navigator {
    deviceMemory?: number;
}

// C passes only numbers. A list names what a function depends on.
type Library = Record<string, ((...values: number[]) => unknown) | string[]>;

declare const Module: Bindings;
declare const LibraryManager: { library: Library };
declare function mergeInto(all: Library, more: Library): void;
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare const HEAPU32: Uint32Array;
declare function allocateUTF8(text: string): number;
declare function UTF8ToString(address: number): string;
declare const Asyncify: { handleAsync<T>(start: () => Promise<T>): T };
declare const GLctx: WebGL2RenderingContext;
declare const GL: {
    registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
    makeContextCurrent(handle: number): boolean;
};

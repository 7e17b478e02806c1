// The module that Emscripten generates.

export interface FileSystem {
    chdir(path: string): void;
    createPath(parent: string, path: string): void;
    isDir(mode: number): boolean;
    mkdir(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    writeFile(path: string, contents: Uint8Array, options: { canOwn: boolean }): void;
}

export interface Program {
    FS: FileSystem;
    allocateUTF8(text: string): number;
    ccall(
        name: string,
        result: "number",
        types: ("number" | "array")[],
        values: (number | Uint8Array)[],
        options: { async: true },
    ): Promise<number>;
}

export interface Settings extends Partial<Bindings> {
    stdout(byte: number): void;
    stderr(byte: number): void;
    onAbort(): void;
    instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance) => void,
    ): object;
}

export default function createProgram(settings: Settings): Promise<Program>;

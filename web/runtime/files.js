// Each Web Worker has a file system of its own, in memory. These carry files between them.

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by path */
/** @typedef {Record<string, Blob>} UserFiles by path; posting them copies no contents */
/** @typedef {import("./gpgpu-bench.js").FileSystem} FileSystem */

export const WORKING_FOLDER = "/work";
export const TEMPORARY_FOLDER = "/tmp";

/** @param {string} path */
function folderOf(path) {
    return path.slice(0, path.lastIndexOf("/") + 1);
}

/**
 * @param {FileSystem} fs
 * @param {string} folder
 * @returns {string[]} the paths of what it holds
 */
export function listFolder(fs, folder) {
    return fs
        .readdir(folder)
        .filter((name) => name !== "." && name !== "..")
        .map((name) => (folder === "." ? name : `${folder}/${name}`));
}

/**
 * @param {FileSystem} fs
 * @param {string} folder
 */
export function makeFolder(fs, folder) {
    fs.createPath(folder.startsWith("/") ? "/" : WORKING_FOLDER, folder);
}

/**
 * Takes over their contents.
 * @param {FileSystem} fs
 * @param {Files} files
 */
export function writeFiles(fs, files) {
    for (const [path, contents] of files) {
        makeFolder(fs, folderOf(path));
        fs.writeFile(path, contents, { canOwn: true });
    }
}

/**
 * Removes and returns the files below the folders, but for those that were `given`.
 * @param {FileSystem} fs
 * @param {string[]} folders
 * @param {UserFiles} given
 * @returns {Files}
 */
export function takeFiles(fs, folders, given) {
    /** @type {Files} */
    const files = new Map();
    const paths = folders.flatMap((folder) => listFolder(fs, folder));
    for (const path of paths) {
        if (fs.isDir(fs.stat(path).mode)) {
            paths.push(...listFolder(fs, path));
        } else if (!Object.hasOwn(given, path)) {
            files.set(path, fs.readFile(path));
            fs.unlink(path);
        }
    }
    return files;
}

/**
 * Makes paths start from the folder that has the report. Files outside it keep theirs.
 * @param {Files} files
 * @returns {Files}
 */
export function fromOutputFolder(files) {
    const report = [...files.keys()].find((path) => path.endsWith(".html")) ?? "";
    const folder = folderOf(report);
    return new Map(
        [...files].map(([path, contents]) => [
            path.startsWith(folder) ? path.slice(folder.length) : path,
            contents,
        ]),
    );
}

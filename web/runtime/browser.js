// What can be known of the browser, on a page or in a worker.

// The first that matches counts, since each browser also names those that it came from.
/** @type {[string, RegExp][]} */
const BROWSERS = [
    ["Edge", /Edg(?:A|iOS)?\/(\d+)/],
    ["Opera", /OPR\/(\d+)/],
    ["Samsung Internet", /SamsungBrowser\/(\d+)/],
    ["Firefox", /(?:Firefox|FxiOS)\/(\d+)/],
    ["Chrome", /(?:Chrome|CriOS)\/(\d+)/],
    ["Safari", /Version\/([\d.]+).*Safari/],
];

/** @type {[string, RegExp][]} */
const SYSTEMS = [
    ["Android", /Android/],
    ["iOS", /iPhone|iPad/],
    ["ChromeOS", /CrOS/],
    ["macOS", /Macintosh/],
    ["Windows", /Windows/],
    ["Linux", /Linux/],
];

/**
 * Such as "Firefox 140 on Android".
 * @param {string} [agent]
 * @returns {string}
 */
export function browserName(agent = navigator.userAgent) {
    const browser = BROWSERS.find(([, pattern]) => pattern.test(agent));
    const system = SYSTEMS.find(([, pattern]) => pattern.test(agent));
    const name = browser ? `${browser[0]} ${browser[1].exec(agent)?.[1]}` : "A browser";
    return `${name} on ${system?.[0] ?? "an unknown system"}`;
}

/**
 * The least by which performance.now() moves. This takes a few of those steps.
 * @returns {number}
 */
export function clockStepMs() {
    let least = Infinity;
    let last = performance.now();
    for (let steps = 0; steps < 5; ) {
        const now = performance.now();
        if (now > last) {
            least = Math.min(least, now - last);
            last = now;
            steps++;
        }
    }
    return Number(least.toPrecision(2));
}

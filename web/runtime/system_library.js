// The functions of backends/browser/imports.h. Emscripten links this file into gpgpu-bench.js, and
// copies each function as text, so they can share nothing but Module.

mergeInto(LibraryManager.library, {
    browser_name: function () {
        return allocateUTF8(Module.browser.browserName());
    },
    browser_user_agent: function () {
        return allocateUTF8(navigator.userAgent);
    },
    browser_cores: function () {
        return navigator.hardwareConcurrency || 1;
    },
    browser_memory_bytes: function () {
        return (navigator.deviceMemory || NaN) * 2 ** 30;
    },
    browser_crash: function (cause) {
        throw new Error(UTF8ToString(cause));
    },
    browser_clock_ms: function () {
        return Module.clock.now();
    },
    browser_clock_step_ms: function () {
        return Module.browser.clockStepMs();
    },

    browser_was_hidden: function () {
        return Asyncify.handleAsync(Module.worker.wasHidden);
    },
    browser_exchange: function (reply) {
        return Asyncify.handleAsync(() =>
            Module.worker.exchange(reply ? UTF8ToString(reply) : undefined).then(allocateUTF8),
        );
    },

    browser_child_start: function () {
        return Module.command.children.push(Module.command.startChild()) - 1;
    },
    browser_child_kill: function (child) {
        Module.command.children[child].kill();
    },
    browser_child_send: function (child, line, timeoutS) {
        Module.command.children[child].send(UTF8ToString(line), timeoutS);
    },
    browser_child_state: function (child) {
        return Module.command.children[child].state;
    },
    browser_child_take_reply: function (child) {
        const reply = Module.command.children[child].takeReply();
        return reply === undefined ? 0 : allocateUTF8(reply);
    },
    browser_child_take_log: function (child) {
        return allocateUTF8(Module.command.children[child].takeLog());
    },
    browser_child_end: function (child) {
        return allocateUTF8(Module.command.children[child].end || "the worker's reply was garbled");
    },
    browser_await_children: function () {
        Asyncify.handleAsync(Module.command.awaitNews);
    },
    browser_is_stopped: function () {
        return Module.command.isStopped();
    },
});

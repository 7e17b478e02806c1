#include "bench/system/child_process.h"

#include "bench/input/tables/cache.h"
#include "bench/system/interrupts.h"
#include "bench/system/memory.h"

#include <gio/gio.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    EXIT_PATIENCE_MS = 20000,
    KILL_PATIENCE_MS = 2000,
    LOG_TAIL = 16384,
    LOG_PART = 4096,
    LOG_LINE = 300
};

struct Child {
    GSubprocess *process;
    GDataInputStream *replies;
    GCancellable *reading;
    int log; // its standard error; drivers chatter, so it is printed only on failure
    off_t log_taken;
    unsigned timer;
    double timeout_s;
    bool waiting, exited, expired;
    char *line;
};

// Ctrl-C is for the parent alone, and no child outlives it, however it dies.
static void detach_child(void *parent)
{
    memory_unguard();
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(parent))
        _exit(1);
}

static void on_exit_status(GObject *process, GAsyncResult *result, void *data)
{
    Child *child = data;
    g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
    child->exited = true;
    g_rc_box_release(child);
}

static GStrv command_words(GStrv command, const char *argument, GError **error)
{
    g_autofree char *self = command ? NULL : g_file_read_link("/proc/self/exe", error);
    if (!command && !self)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, command ? (const char **)command : (const char *[]){self, NULL});
    g_strv_builder_add(words, argument);
    return g_strv_builder_end(words);
}

Child *child_start(GStrv command, const char *argument, GError **error)
{
    g_auto(GStrv) words = command_words(command, argument, error);
    if (!words)
        return NULL;
    int log = memfd_create("worker log", MFD_CLOEXEC);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(log));
    g_subprocess_launcher_set_child_setup(launcher, detach_child, GINT_TO_POINTER(getpid()), NULL);
    // With libgomp's default a thread spins for milliseconds, which stalls a busy machine.
    g_subprocess_launcher_setenv(launcher, "GOMP_SPINCOUNT", "10000", false);
    if (table_cache_descriptor() >= 0) {
        g_subprocess_launcher_take_fd(launcher, dup(table_cache_descriptor()), 3);
        g_subprocess_launcher_setenv(launcher, TABLE_CACHE_VARIABLE, "3", true);
    }
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char **)words, error);
    if (!process) {
        close(log);
        return NULL;
    }

    Child *child = g_rc_box_new0(Child);
    child->process = process;
    child->replies = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    child->reading = g_cancellable_new();
    child->log = log;
    g_subprocess_wait_async(process, NULL, on_exit_status, g_rc_box_acquire(child));
    return child;
}

void children_wait(void)
{
    g_main_context_iteration(NULL, true);
}

static gboolean on_deadline(void *data)
{
    Child *child = data;
    child->timer = 0;
    child->expired = true;
    g_cancellable_cancel(child->reading);
    return G_SOURCE_REMOVE;
}

static void set_deadline(Child *child, double ms)
{
    g_clear_handle_id(&child->timer, g_source_remove);
    child->expired = false;
    if (ms > 0)
        child->timer = g_timeout_add((unsigned)MIN(ms + 1, G_MAXINT), on_deadline, child);
}

// A process stuck in a driver's system call may not die even when killed, so this gives up.
static bool await_exit(Child *child, double ms)
{
    set_deadline(child, ms);
    while (!child->exited && !child->expired)
        children_wait();
    set_deadline(child, 0);
    return child->exited;
}

static char *read_log(const Child *child, off_t from, off_t max)
{
    off_t size = lseek(child->log, 0, SEEK_CUR);
    from = CLAMP(size - max, from, size);
    char *text = g_malloc0((size_t)(size - from) + 1);
    if (pread(child->log, text, (size_t)(size - from), from) < 0)
        *text = '\0';
    return g_strchomp(text);
}

char *child_take_log(Child *child)
{
    char *text = read_log(child, child->log_taken, LOG_PART);
    child->log_taken = lseek(child->log, 0, SEEK_CUR);
    return text;
}

void child_kill(Child *child)
{
    if (!child)
        return;
    g_subprocess_force_exit(child->process);
    g_cancellable_cancel(child->reading);
    while (child->waiting)
        children_wait();
    await_exit(child, KILL_PATIENCE_MS);
    close(child->log);
    g_object_unref(child->reading);
    g_object_unref(child->replies);
    g_object_unref(child->process);
    g_free(child->line);
    g_rc_box_release(child);
}

bool child_stop(Child *child)
{
    g_output_stream_close(g_subprocess_get_stdin_pipe(child->process), NULL, NULL);
    bool is_clean =
        await_exit(child, EXIT_PATIENCE_MS) && g_subprocess_get_successful(child->process);
    if (!is_clean) {
        g_autofree char *log = read_log(child, 0, LOG_TAIL);
        fprintf(stderr, "%s\ngpgpu-bench: a worker did not exit cleanly\n", log);
    }
    child_kill(child);
    return is_clean;
}

static void on_line(GObject *stream, GAsyncResult *result, void *data)
{
    Child *child = data;
    child->line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(stream), result, NULL, NULL);
    child->waiting = false;
    g_clear_handle_id(&child->timer, g_source_remove);
}

void child_send(Child *child, const char *line, double timeout_s)
{
    // If it has died, the read below finds that out.
    g_output_stream_printf(g_subprocess_get_stdin_pipe(child->process), NULL, NULL, NULL, "%s\n",
                           line);
    child->waiting = true;
    child->timeout_s = timeout_s;
    set_deadline(child, 1000 * timeout_s);
    g_data_input_stream_read_line_async(child->replies, G_PRIORITY_DEFAULT, child->reading, on_line,
                                        child);
}

bool child_is_awaited(const Child *child)
{
    return child->waiting;
}

char *child_describe_end(Child *child)
{
    GString *text = g_string_new("the worker ");
    if (!await_exit(child, KILL_PATIENCE_MS))
        g_string_append(text, "closed its output");
    else if (g_subprocess_get_if_signaled(child->process))
        g_string_append_printf(text, "died of signal %d (%s)",
                               g_subprocess_get_term_sig(child->process),
                               g_strsignal(g_subprocess_get_term_sig(child->process)));
    else
        g_string_append_printf(text, "exited with status %d",
                               g_subprocess_get_exit_status(child->process));

    g_autofree char *log = read_log(child, 0, LOG_TAIL);
    if (*log) {
        const char *last = strrchr(log, '\n');
        g_string_append_printf(text, "; its last words: %.*s", LOG_LINE, last ? last + 1 : log);
        fprintf(stderr, "\n%s\n", log);
    }
    return g_string_free(text, false);
}

ChildAnswer child_receive(Child *child)
{
    while (child->waiting && !interrupted())
        children_wait();
    if (child->expired)
        g_clear_pointer(&child->line, g_free);
    return (ChildAnswer){g_steal_pointer(&child->line), child->expired, child->timeout_s};
}

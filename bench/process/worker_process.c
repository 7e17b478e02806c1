#include "bench/process/worker_process.h"

#include "bench/system/memory.h"
#include "bench/worker/worker.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { EXIT_PATIENCE_MS = 20000, KILL_PATIENCE_MS = 2000, LOG_TAIL = 16384, LOG_LINE = 300 };

struct Link {
    GSubprocess *process;
    GDataInputStream *replies;
    GCancellable *reading;
    int log; // the worker's standard error; drivers chatter, so it is shown only on failure
    unsigned timer;
    double timeout_s;
    bool waiting, exited, expired;
    char *line;
};

static int caught;

static gboolean on_signal(void *signal_number)
{
    caught = GPOINTER_TO_INT(signal_number);
    return G_SOURCE_CONTINUE;
}

void catch_interrupts(void)
{
    g_unix_signal_add(SIGINT, on_signal, GINT_TO_POINTER(SIGINT));
    g_unix_signal_add(SIGTERM, on_signal, GINT_TO_POINTER(SIGTERM));
    g_unix_signal_add(SIGHUP, on_signal, GINT_TO_POINTER(SIGHUP));
}

int interrupted(void)
{
    return caught;
}

// Ctrl-C is for the parent alone, and no worker outlives it, however it dies.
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
    Link *link = data;
    g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
    link->exited = true;
    g_rc_box_release(link);
}

static GStrv worker_command(GStrv command, GError **error)
{
    g_autofree char *self = command ? NULL : g_file_read_link("/proc/self/exe", error);
    if (!command && !self)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, command ? (const char **)command : (const char *[]){self, NULL});
    g_strv_builder_add(words, "worker");
    return g_strv_builder_end(words);
}

Link *link_start(GStrv command, GError **error)
{
    g_auto(GStrv) words = worker_command(command, error);
    if (!words)
        return NULL;
    int log = memfd_create("worker log", MFD_CLOEXEC);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(log));
    g_subprocess_launcher_set_child_setup(launcher, detach_child, GINT_TO_POINTER(getpid()), NULL);
    // With libgomp's default a thread spins for milliseconds, which stalls a busy machine.
    g_subprocess_launcher_setenv(launcher, "GOMP_SPINCOUNT", "10000", false);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char **)words, error);
    if (!process) {
        close(log);
        return NULL;
    }

    Link *link = g_rc_box_new0(Link);
    link->process = process;
    link->replies = g_data_input_stream_new(g_subprocess_get_stdout_pipe(process));
    link->reading = g_cancellable_new();
    link->log = log;
    g_subprocess_wait_async(process, NULL, on_exit_status, g_rc_box_acquire(link));
    return link;
}

static gboolean on_deadline(void *data)
{
    Link *link = data;
    link->timer = 0;
    link->expired = true;
    g_cancellable_cancel(link->reading);
    return G_SOURCE_REMOVE;
}

static void set_deadline(Link *link, double ms)
{
    g_clear_handle_id(&link->timer, g_source_remove);
    link->expired = false;
    if (ms > 0)
        link->timer = g_timeout_add((unsigned)MIN(ms + 1, G_MAXINT), on_deadline, link);
}

// A process stuck in a driver's system call may not die even when killed, so this gives up.
static bool await_exit(Link *link, double ms)
{
    set_deadline(link, ms);
    while (!link->exited && !link->expired)
        g_main_context_iteration(NULL, true);
    set_deadline(link, 0);
    return link->exited;
}

static char *read_log(const Link *link)
{
    off_t size = lseek(link->log, 0, SEEK_CUR);
    char *text = g_malloc0(LOG_TAIL + 1);
    if (pread(link->log, text, LOG_TAIL, MAX(size - LOG_TAIL, 0)) < 0)
        *text = '\0';
    return g_strchomp(text);
}

void link_kill(Link *link)
{
    if (!link)
        return;
    g_subprocess_force_exit(link->process);
    g_cancellable_cancel(link->reading);
    while (link->waiting)
        g_main_context_iteration(NULL, true);
    await_exit(link, KILL_PATIENCE_MS);
    close(link->log);
    g_object_unref(link->reading);
    g_object_unref(link->replies);
    g_object_unref(link->process);
    g_free(link->line);
    g_rc_box_release(link);
}

bool link_stop(Link *link)
{
    g_output_stream_close(g_subprocess_get_stdin_pipe(link->process), NULL, NULL);
    bool well = await_exit(link, EXIT_PATIENCE_MS) && g_subprocess_get_successful(link->process);
    if (!well) {
        g_autofree char *log = read_log(link);
        fprintf(stderr, "%s\ngpgpu-bench: a worker did not exit cleanly\n", log);
    }
    link_kill(link);
    return well;
}

static void on_line(GObject *stream, GAsyncResult *result, void *data)
{
    Link *link = data;
    link->line =
        g_data_input_stream_read_line_finish(G_DATA_INPUT_STREAM(stream), result, NULL, NULL);
    link->waiting = false;
    g_clear_handle_id(&link->timer, g_source_remove);
}

void link_send(Link *link, json_t *request, double timeout_s)
{
    json_object_set_new(request, "protocol", json_integer(WORKER_PROTOCOL));
    g_autofree char *text = json_dumps(request, JSON_COMPACT);
    json_decref(request);
    // If the worker has died, the read below finds that out.
    g_output_stream_printf(g_subprocess_get_stdin_pipe(link->process), NULL, NULL, NULL, "%s\n",
                           text);
    link->waiting = true;
    link->timeout_s = timeout_s;
    set_deadline(link, 1000 * timeout_s);
    g_data_input_stream_read_line_async(link->replies, G_PRIORITY_DEFAULT, link->reading, on_line,
                                        link);
}

bool link_is_answered(const Link *link)
{
    return !link->waiting;
}

static char *describe_death(Link *link)
{
    GString *text = g_string_new("the worker ");
    if (!await_exit(link, KILL_PATIENCE_MS))
        g_string_append(text, "closed its output");
    else if (g_subprocess_get_if_signaled(link->process))
        g_string_append_printf(text, "died of signal %d (%s)",
                               g_subprocess_get_term_sig(link->process),
                               g_strsignal(g_subprocess_get_term_sig(link->process)));
    else
        g_string_append_printf(text, "exited with status %d",
                               g_subprocess_get_exit_status(link->process));

    g_autofree char *log = read_log(link);
    if (*log) {
        const char *last = strrchr(log, '\n');
        g_string_append_printf(text, "; its last words: %.*s", LOG_LINE, last ? last + 1 : log);
        fprintf(stderr, "\n%s\n", log);
    }
    return g_string_free(text, false);
}

Answer link_receive(Link *link)
{
    while (link->waiting && !interrupted())
        g_main_context_iteration(NULL, true);
    if (link->waiting)
        return (Answer){NULL, STATUS_ERROR, g_strdup("interrupted")};

    g_autofree char *line = g_steal_pointer(&link->line);
    if (link->expired)
        return (Answer){
            NULL, STATUS_TIMEOUT,
            g_strdup_printf("no answer in %.3g s; --timeout allows more", link->timeout_s)};
    g_autoptr(json_t) reply = line ? json_loads(line, 0, NULL) : NULL;
    if (!reply)
        return (Answer){NULL, STATUS_CRASH, describe_death(link)};
    if (json_object_get(reply, "error"))
        return (Answer){NULL, STATUS_ERROR, g_strdup(json_text_at(reply, "error"))};
    return (Answer){g_steal_pointer(&reply)};
}

void answer_clear(Answer *answer)
{
    json_decref(answer->reply);
    g_free(answer->reason);
}

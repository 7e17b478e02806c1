#include "bench/system/cpu_version.h"

#include "backends/glsl/intern.h"
#include "bench/errors.h"
#include "bench/input/text_file.h"
#include "bench/system/memory.h"
#include "bench/system/output_folder.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A shell reads $CC and $CFLAGS as make would. $1 is the user's file, and $2 the folder of the
// rest.
static const char compile_command[] =
    "${CC:-cc} -O3 -march=native -fno-math-errno -fopenmp -fPIC -shared -fvisibility=hidden "
    "$CFLAGS -include \"$2/Arrays.h\" -x c \"$1\" \"$2/entry.c\" -x none -o \"$2/library\" "
    "-Wl,--no-undefined -lm $LDLIBS 2>&1";

static bool write_source(const char *folder, const char *name, char *text, GError **error)
{
    g_autofree char *own = text;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents(path, own, -1, error);
}

static void unguard(G_GNUC_UNUSED void *data)
{
    memory_unguard();
}

static bool run_compiler(const char *path, const char *folder, GError **error)
{
    enum { NOT_FOUND = 127 };
    g_autofree char *source = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    const char *words[] = {"/bin/sh", "-c", compile_command, "sh", source, folder, NULL};
    g_autofree char *log = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (GStrv)words, NULL, G_SPAWN_DEFAULT, unguard, NULL, &log, NULL, &status,
                      error))
        return false;
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND)
        return usage_error(error, "--cpu needs a C compiler; install one, or name it in CC (%s)",
                           g_strchomp(log));
    if (status != 0)
        return usage_error(error, "%s does not compile:\n%s", path, g_strchomp(log));
    fputs(log, stderr);
    return true;
}

// In memory, so that nothing is left behind however the command ends.
static bool keep_library(KernelFiles *files, const char *folder, GError **error)
{
    g_autofree char *built = g_build_filename(folder, "library", NULL);
    g_autofree char *code = NULL;
    size_t size = 0;
    if (!g_file_get_contents(built, &code, &size, error))
        return false;
    int file = memfd_create("cpu version", MFD_CLOEXEC);
    if (file < 0 || write(file, code, size) != (ssize_t)size)
        return usage_error(error, "cannot keep the code of %s: %s", files->kernel.cpu.path,
                           g_strerror(errno));
    g_autofree char *path = g_strdup_printf("/proc/%d/fd/%d", getpid(), file);
    g_autofree char *hash = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const void *)code, size);
    files->library = intern(path);
    files->library_hash = intern(hash);
    return true;
}

bool cpu_version_compile(KernelFiles *files, GError **error)
{
    if (!files || !files->kernel.cpu.path)
        return true;
    const UserKernel *kernel = &files->kernel;
    g_autofree char *text = read_text(kernel->cpu.path, error);
    g_autofree char *folder = text ? g_dir_make_tmp("gpgpu-bench-cpu-XXXXXX", error) : NULL;
    if (!folder)
        return false;
    bool compiled = write_source(folder, "Arrays.h", kernel_cpu_header(kernel), error) &&
                    write_source(folder, "entry.c", kernel_cpu_entry(kernel), error) &&
                    run_compiler(kernel->cpu.path, folder, error) &&
                    keep_library(files, folder, error);
    remove_tree(folder);
    return compiled;
}

typedef struct {
    CpuTask *task;
    const void *data;
    uint32_t *output;
} Call;

static void *make_call(void *data)
{
    const Call *call = data;
    call->task(call->data, call->output);
    _exit(EXIT_SUCCESS);
}

// The driver's own handlers would wait for threads that a forked process does not have.
static void exit_at_once(void)
{
    _exit(EXIT_FAILURE);
}

// OpenMP's threads do not survive a fork either, but a new thread starts a team of its own.
static G_GNUC_NORETURN void run_child(Call call)
{
    pthread_t thread;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (atexit(exit_at_once) == 0 && pthread_create(&thread, NULL, make_call, &call) == 0)
        pthread_join(thread, NULL);
    exit_at_once();
    abort();
}

// A crash, or a stray write, in a GPU's worker would be put down to its driver.
static char *isolate(CpuTask *task, const void *data, uint32_t *output, size_t words)
{
    size_t bytes = words * sizeof *output;
    uint32_t *shared = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0)
        run_child((Call){task, data, shared});
    int status = 0;
    char *failure = NULL;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        failure = g_strdup_printf("could not be started: %s", g_strerror(errno));
    else if (WIFSIGNALED(status))
        failure = g_strdup_printf("crashed with signal %d (%s)", WTERMSIG(status),
                                  g_strsignal(WTERMSIG(status)));
    else if (status != 0)
        failure = g_strdup("exited, and did not return");
    else
        memcpy(output, shared, bytes);
    if (shared != MAP_FAILED)
        munmap(shared, bytes);
    return failure;
}

bool cpu_version_load(KernelFiles *files, const char *library, GError **error)
{
    CpuVersion *cpu = &files->kernel.cpu;
    if (!cpu->path || cpu->entry)
        return true;
    void *code = dlopen(library, RTLD_NOW);
    cpu->entry = G_GNUC_EXTENSION(CpuEntry *)(code ? dlsym(code, CPU_ENTRY) : NULL);
    cpu->isolate = isolate;
    return cpu->entry || usage_error(error, "cannot load %s: %s", cpu->path, dlerror());
}

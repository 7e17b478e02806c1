#include "bench/system/output_folder.h"

#include "bench/errors.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

bool make_writable_folder(const char *folder, GError **error)
{
    g_autofree char *test_file = g_build_filename(folder, ".writable-XXXXXX", NULL);
    int file = g_mkdir_with_parents(folder, 0777) == 0 ? g_mkstemp(test_file) : -1;
    bool written = file >= 0 && write(file, "", 1) == 1;
    int cause = errno;
    if (file >= 0) {
        close(file);
        g_remove(test_file);
    }
    return written ||
           usage_error(error, "cannot write in the folder %s: %s", folder, g_strerror(cause));
}

struct FolderClaim {
    int descriptor;
};

FolderClaim *claim_folder(const char *folder, GError **error)
{
    if (!make_writable_folder(folder, error))
        return NULL;
    g_autoptr(FolderClaim) claim = g_new(FolderClaim, 1);
    claim->descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (flock(claim->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return g_steal_pointer(&claim);
    usage_error(error,
                "another gpgpu-bench is writing in the folder %s; wait for it, or name another "
                "with -o",
                folder);
    return NULL;
}

void release_folder(FolderClaim *claim)
{
    if (claim)
        close(claim->descriptor);
    g_free(claim);
}

char *make_dated_folder(const char *parent, const char *prefix)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    char *folder = g_strdup_printf("%s/%s-%s", parent, prefix, stamp);
    g_mkdir(parent, 0777);
    for (unsigned again = 2; g_mkdir(folder, 0777) != 0 && errno == EEXIST; again++) {
        g_free(folder);
        folder = g_strdup_printf("%s/%s-%s-%u", parent, prefix, stamp, again);
    }
    return folder;
}

bool move_aside(const char *folder, const char *const *names, GError **error)
{
    g_autofree char *earlier = NULL;
    for (; *names; names++) {
        g_autofree char *from = g_build_filename(folder, *names, NULL);
        if (!g_file_test(from, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            continue;
        earlier = earlier ? earlier : make_dated_folder(folder, "earlier");
        g_autofree char *to = g_build_filename(earlier, *names, NULL);
        g_autofree char *parent = g_path_get_dirname(to);
        if (g_mkdir_with_parents(parent, 0777) != 0 || g_rename(from, to) != 0)
            return usage_error(error, "cannot move %s into %s: %s", from, earlier,
                               g_strerror(errno));
    }
    if (earlier)
        fprintf(stderr, "Earlier files were moved to %s\n", earlier);
    return true;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

void remove_tree(const char *folder)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// The folders that commands write. No file in one is ever overwritten.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Makes the folder if need be, and proves that a file can be written in it.
bool make_writable_folder(const char *folder, GError **error);

// While one command holds this, any other that claims the folder is refused.
typedef struct FolderClaim FolderClaim;

// Makes the folder as above. The claim ends with the process, however that ends.
FolderClaim *claim_folder(const char *folder, GError **error);
void release_folder(FolderClaim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FolderClaim, release_folder)

// Moves those of `names` that exist into a new dated folder inside `folder`. Each is a path below
// `folder`, and the list ends with NULL.
bool move_aside(const char *folder, const char *const *names, GError **error);

// Makes a folder named PREFIX-DATE-TIME inside `parent`. The caller frees the path.
char *make_dated_folder(const char *parent, const char *prefix);
// With all that is in it.
void remove_tree(const char *folder);

// Whether both exist, and are one file under any names.
bool same_file(const char *a, const char *b);

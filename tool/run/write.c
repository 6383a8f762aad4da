// The text goes to a temporary file beside its target, which is then renamed. Meanwhile the folder
// is locked against other runs, and signals wait, so that none finds a temporary file to leave.
#include "run/write.h"

#include "base/file.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const char *path;
    Text text;
    const Text *old; // NULL for a new file
    int folder;
} Write;

// The folders that write_reserve has locked. A lock belongs to the process, and so does this.
static Strings reserved;

static const char *failure(Arena *arena, const char *what) {
    return arena_printf(arena, "%s: %s", what, strerror(errno));
}

// The mode is looked at too, since root may write anything.
static bool is_writable(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & 0222U) && access(path, W_OK) == 0;
}

#define READ_ONLY_FOLDER "its folder is read-only"

const char *write_obstacle(Arena *arena, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return NOT_REGULAR;
    if (!is_writable(path)) return "it is read-only; make it writable, or exclude it";
    if (status.st_nlink > 1)
        return "it has other hard links, which would keep the old text; to accept that, run "
               "`cufix fix --diff | git apply`";
    return is_writable(path_folder(arena, path)) ? NULL : READ_ONLY_FOLDER;
}

// These hold access lists and security labels. Some only the system may set, so none is insisted
// on.
static void copy_attributes(Arena *arena, const char *path, int descriptor) {
    ssize_t length = listxattr(path, NULL, 0);
    if (length <= 0) return;
    char *names = arena_alloc(arena, (size_t)length);
    char *value = arena_alloc(arena, XATTR_SIZE_MAX);
    length = listxattr(path, names, (size_t)length);
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        ssize_t size = getxattr(path, name, value, XATTR_SIZE_MAX);
        if (size >= 0) fsetxattr(descriptor, name, value, (size_t)size, 0);
    }
}

// The mode comes last, as a change of owner clears set-ID bits.
static const char *copy_identity(const Write *job, int descriptor) {
    struct stat old;
    struct stat own;
    if (stat(job->path, &old) != 0 || fstat(descriptor, &own) != 0) return strerror(errno);
    if ((old.st_uid != own.st_uid || old.st_gid != own.st_gid) &&
        fchown(descriptor, old.st_uid, old.st_gid) != 0)
        return failure(job->arena, "its owner could not be kept");
    fremovexattr(descriptor, "system.posix_acl_access"); // which the folder may have handed down
    copy_attributes(job->arena, job->path, descriptor);
    if (fchmod(descriptor, old.st_mode & 07777U) != 0)
        return failure(job->arena, "its mode could not be kept");
    return NULL;
}

static const char *fill(const Write *job, int descriptor) {
    for (size_t at = 0; at < job->text.length;) {
        ssize_t written = write(descriptor, job->text.bytes + at, job->text.length - at);
        if (written < 0) return failure(job->arena, "it could not be written");
        at += (size_t)written;
    }
    return job->old ? copy_identity(job, descriptor) : NULL;
}

static bool holds(const Write *job, Text text) {
    Text found;
    return !file_read(job->arena, job->path, &found) && text_equal(found, text);
}

// The file is compared as late as can be, since an editor knows nothing of the lock.
static const char *put_in_place(const Write *job, const char *temporary) {
    struct stat status;
    if (job->old ? !holds(job, *job->old) : lstat(job->path, &status) == 0) {
        if (holds(job, job->text)) return NULL;
        return job->old ? WRITE_CHANGED : "something of this name is already there";
    }
    if (renameat(job->folder, temporary, job->folder, path_name(job->path)) == 0) return NULL;
    return failure(job->arena, "it could not be replaced");
}

// The lock makes the name this run's, so what a killed run left under it goes now. On a network
// file system the lock may hold for one machine only, hence the host's name.
static const char *write_locked(const Write *job) {
    const char *obstacle = job->old ? write_obstacle(job->arena, job->path) : NULL;
    if (obstacle) return obstacle;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host);
    const char *temporary =
        arena_printf(job->arena, ".cufix-%08x.tmp", (unsigned)text_hash(text_of(host)));
    unlinkat(job->folder, temporary, 0);
    int descriptor = openat(job->folder, temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                            job->old ? 0600 : 0666);
    if (descriptor < 0) return failure(job->arena, "its folder cannot be written to");
    const char *error = fill(job, descriptor);
    if (close(descriptor) != 0 && !error) error = failure(job->arena, "it could not be written");
    if (!error) error = put_in_place(job, temporary);
    unlinkat(job->folder, temporary, 0);
    return error;
}

static bool is_free_of_links(const char *folder) {
    char real[PATH_MAX];
    return realpath(folder, real) && strcmp(real, folder) == 0;
}

#define THROUGH_LINK "its folder is reached through a link, which cufix does not write through"

static bool is_reserved(const char *folder) {
    array_each (each, &reserved)
        if (strcmp(*each, folder) == 0) return true;
    return false;
}

// Any other failure than another's lock comes again at the first write, which reports it.
bool write_reserve(Arena *arena, const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return true;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        array_push(arena, &reserved, folder);
        return true;
    }

    bool is_taken = errno == EWOULDBLOCK;
    close(descriptor);
    return !is_taken;
}

static const char *write_file(Write *job) {
    const char *folder = path_folder(job->arena, job->path);
    if (!is_free_of_links(folder)) return THROUGH_LINK;
    job->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (job->folder < 0) return failure(job->arena, "its folder could not be opened");
    const char *error = NULL;
    if (is_reserved(folder) || flock(job->folder, LOCK_EX) == 0) {
        sigset_t all;
        sigset_t before;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, &before);
        error = write_locked(job);
        sigprocmask(SIG_SETMASK, &before, NULL);
    } else {
        error = failure(job->arena, "its folder could not be locked");
    }
    close(job->folder);
    return error;
}

const char *write_replace(Arena *arena, const char *path, Text old, Text text) {
    return write_file(&(Write){.arena = arena, .path = path, .text = text, .old = &old});
}

static const char *make_folder(Arena *arena, const char *folder) {
    struct stat status;
    if (lstat(folder, &status) == 0) return is_free_of_links(folder) ? NULL : THROUGH_LINK;
    const char *error = make_folder(arena, path_folder(arena, folder));
    if (error || mkdir(folder, 0777) == 0 || errno == EEXIST) return error;
    return failure(arena, "its folder could not be made");
}

const char *write_create(Arena *arena, const char *path, Text text) {
    const char *folder = path_folder(arena, path);
    const char *error = make_folder(arena, folder);
    if (!error && !is_writable(folder)) error = READ_ONLY_FOLDER;
    return error ? error : write_file(&(Write){.arena = arena, .path = path, .text = text});
}

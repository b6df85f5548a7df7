#include "tools/host/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/support/paths.h"
#include "tools/host/disk.h"

extern char **environ;

// A relative folder of the search path is passed over: the current one may be a stranger's project.
const char *find_program(Arena *arena, const char *name) {
    const char *search_path = getenv("PATH");
    Strings folders = split_text(arena, search_path ? search_path : "", ":");
    FOR_EACH (const char *, folder, folders) {
        const char *path = join_path(arena, folder, name);
        if (is_absolute_path(path) && is_file(path) && access(path, X_OK) == 0) return path;
    }
    return NULL;
}

const char *make_temporary_folder(Arena *arena, const char **folder) {
    const char *parent = getenv("TMPDIR");
    *folder = mkdtemp(format_text(arena, "%s/thumbc-XXXXXX", parent && *parent ? parent : "/tmp"));
    return *folder ? NULL : format_text(arena, "cannot make a temporary folder: %s", strerror(errno));
}

static bool redirect(int descriptor, const char *path, int flags) {
    int opened = open(path, flags, 0600);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

const char *run_program(Arena *arena, const char *path, Strings arguments, const char *folder, const char *output,
                        bool *succeeded) {
    Strings words = {0}, environment = {0};
    PUSH(arena, words, path);
    FOR_EACH (const char *, argument, arguments) PUSH(arena, words, argument);
    PUSH(arena, words, NULL);
    PUSH(arena, environment, "LC_ALL=C");
    for (char **setting = environ; *setting; setting++)
        if (!has_prefix(*setting, "LC_ALL=")) PUSH(arena, environment, *setting);
    PUSH(arena, environment, NULL);

    pid_t child = fork();
    if (child == 0) {
        if (chdir(folder) == 0 && redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
            redirect(STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0)
            execve(path, (char *const *)words.items, (char *const *)environment.items);
        _exit(EXIT_FAILURE);
    }
    if (child < 0) return strerror(errno);
    int status;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return strerror(errno);
    *succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    return NULL;
}

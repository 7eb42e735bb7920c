/* Tells from a program's file whether glibc's loader will give it an LD_AUDIT module. */
#include "side/mask/reach.h"

#include <elf.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    /* Linux reads this much of a script's first line, and follows this many interpreters. */
    HEAD_SIZE = 256,
    MOST_INTERPRETERS = 5,
};

static bool is_glibc_loader(const char *path)
{
    return strstr(basename(path), "ld-linux") != NULL;
}

/* The loader ignores LD_AUDIT in a process that gains privileges. */
static const char *why_privileged(const char *path, const struct stat *file)
{
    if (getuid() != geteuid() || getgid() != getegid())
        return "it starts with another user or group ID than its real one";
    struct statvfs mount;
    if (prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 1 ||
        (statvfs(path, &mount) == 0 && (mount.f_flag & ST_NOSUID)))
        return NULL;
    if ((file->st_mode & S_ISUID) && file->st_uid != getuid())
        return "it is setuid";
    if ((file->st_mode & S_ISGID) && (file->st_mode & S_IXGRP) && file->st_gid != getgid())
        return "it is setgid";
    if (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0)
        return "its file grants capabilities";
    return NULL;
}

static const char *why_not_loaded(int file, const char *path)
{
    Elf64_Ehdr header;
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_machine != EM_X86_64)
        return "it is not an x86-64 program";
    for (size_t i = 0; i < header.e_phnum; i++) {
        Elf64_Phdr segment;
        char loader[HEAD_SIZE] = "";
        if (pread(file, &segment, sizeof segment, (off_t)(header.e_phoff + i * sizeof segment)) ==
                sizeof segment &&
            segment.p_type == PT_INTERP &&
            pread(file, loader, sizeof loader - 1, (off_t)segment.p_offset) > 0)
            return is_glibc_loader(loader) ? NULL : "it uses another C library than glibc";
    }
    return is_glibc_loader(path) ? NULL : "it is statically linked";
}

static const char *judge_file(const char *path, unsigned depth)
{
    /* A search of PATH tries many files that cannot be executed. */
    struct stat status;
    if (depth > MOST_INTERPRETERS || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        access(path, X_OK) != 0)
        return NULL;
    const char *reason = why_privileged(path, &status);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return reason ? reason : "its file cannot be read, and may be statically linked";
    char head[HEAD_SIZE + 1] = "";
    const bool is_elf = read(file, head, HEAD_SIZE) >= SELFMAG && !memcmp(head, ELFMAG, SELFMAG);
    if (is_elf && !reason)
        reason = why_not_loaded(file, path);
    close(file);
    if (strncmp(head, "#!", 2) != 0)
        return is_elf ? reason : NULL;
    char *const interpreter = head + 2 + strspn(head + 2, " \t");
    interpreter[strcspn(interpreter, " \t\n")] = '\0';
    return judge_file(interpreter, depth + 1)
               ? "its interpreter is statically linked, setuid or not built on glibc"
               : NULL;
}

const char *tpi_why_file_escapes_mask(const char *path)
{
    return judge_file(path, 0);
}

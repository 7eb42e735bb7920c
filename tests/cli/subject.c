/* A program for `tierparity each` that knows nothing of tierparity. With no argument, it says
 * whether the CPU has SSE4.2. Otherwise it starts a program, in the way that it is told to. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char *argv[])
{
    if (argc < 3)
        return printf("a CPU\nwith%s SSE4.2\n", __builtin_cpu_supports("sse4.2") ? "" : "out") < 0;
    char **const command = argv + 2;
    pid_t child;
    if (strcmp(argv[1], "posix_spawn") == 0)
        return posix_spawn(&child, *command, NULL, NULL, command, environ) || wait(NULL) < 0;
    if (strcmp(argv[1], "system") == 0)
        return system(*command) != 0;
    if (strcmp(argv[1], "execvp") == 0)
        execvp(*command, command);
    if (strcmp(argv[1], "fexecve") == 0)
        fexecve(open(*command, O_RDONLY), command, environ);
    if (strcmp(argv[1], "syscall") == 0)
        syscall(SYS_execve, *command, command, environ);
    perror(*command);
    return EXIT_FAILURE;
}

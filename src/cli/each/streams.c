/* Keeps a command's output, and gives each of its runs the same input. */
#include "cli/each/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 65536
};

int tpi_open_scratch(void)
{
    const char *const folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tierparity-XXXXXX", folder && *folder ? folder : P_tmpdir);
    const int file = mkostemp(path, O_CLOEXEC | O_APPEND);
    if (file >= 0)
        unlink(path);
    return file;
}

ssize_t tpi_copy_block(int from, int to)
{
    char block[BLOCK_SIZE];
    const ssize_t size = read(from, block, sizeof block);
    for (ssize_t done = 0, step; done < size; done += step)
        if ((step = write(to, block + done, (size_t)(size - done))) < 0)
            return -1;
    return size;
}

bool tpi_copy_rest(int from, int to)
{
    ssize_t size;
    while ((size = tpi_copy_block(from, to)) > 0)
        continue;
    return size == 0;
}

bool tpi_open_input(tpi_input *input)
{
    *input = (tpi_input){.start = lseek(STDIN_FILENO, 0, SEEK_CUR), .pipe = {-1, -1}};
    return input->start >= 0 || (input->kept = tpi_open_scratch()) >= 0;
}

static void close_end(int *end)
{
    if (*end >= 0)
        close(*end);
    *end = -1;
}

static void end_if_all_given(tpi_input *input)
{
    if (input->has_ended && input->given == input->kept_size)
        close_end(&input->pipe[1]);
}

int tpi_rewind_input(tpi_input *input)
{
    if (input->start >= 0)
        return lseek(STDIN_FILENO, input->start, SEEK_SET) < 0 ? -1 : STDIN_FILENO;
    input->given = 0;
    if (pipe2(input->pipe, O_CLOEXEC) != 0 || fcntl(input->pipe[1], F_SETFL, O_NONBLOCK) != 0)
        return -1;
    end_if_all_given(input);
    return input->pipe[0];
}

struct pollfd tpi_input_event(const tpi_input *input)
{
    if (input->pipe[1] < 0 || input->given < input->kept_size)
        return (struct pollfd){.fd = input->pipe[1], .events = POLLOUT};
    /* To read the terminal would stop a job in the background. */
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return (struct pollfd){.fd = foreground > 0 && foreground != getpgrp() ? -1 : STDIN_FILENO,
                           .events = POLLIN};
}

bool tpi_feed_input(tpi_input *input)
{
    ssize_t size;
    if (input->given < input->kept_size) {
        char block[BLOCK_SIZE];
        size = pread(input->kept, block, sizeof block, input->given);
        size = size > 0 ? write(input->pipe[1], block, (size_t)size) : -1;
        input->given += size > 0 ? size : 0;
    } else {
        size = tpi_copy_block(STDIN_FILENO, input->kept);
        input->kept_size += size > 0 ? size : 0;
        input->has_ended = size == 0;
    }
    if (size < 0)
        return errno == EAGAIN;
    end_if_all_given(input);
    return true;
}

void tpi_close_input_pipe(tpi_input *input)
{
    close_end(&input->pipe[0]);
    close_end(&input->pipe[1]);
}

/* A file in memory that takes what a child process prints. */
#include "os/output.h"

#include "os/region.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int tpi_create_output(void)
{
    const int output = tpi_create_shared_file(0);
    /* Without this, a writer would go on at its old place after the file is emptied. */
    if (output >= 0)
        fcntl(output, F_SETFL, O_APPEND);
    return output;
}

void tpi_read_last_output(int output, char *text, size_t size)
{
    const off_t shown = (off_t)size - 1;
    const off_t end = lseek(output, 0, SEEK_END);
    const off_t from = end > shown ? end - shown : 0;
    ssize_t length = pread(output, text, size - 1, from);
    while (length > 0 && text[length - 1] == '\n')
        length--;
    for (ssize_t i = 0; i < length; i++)
        if (text[i] != '\n' && (text[i] < ' ' || text[i] > '~'))
            text[i] = '?';
    text[length > 0 ? length : 0] = '\0';
    const char *const first_end = strchr(text, '\n');
    if (from > 0 && first_end)
        memmove(text, first_end + 1, strlen(first_end));
}

void tpi_empty_output(int output)
{
    if (lseek(output, 0, SEEK_END) > 0)
        (void)!ftruncate(output, 0);
}

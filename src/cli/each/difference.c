/* Compares two runs of a command, and shows where they differ. */
#include "cli/each/difference.h"

#include "base/arithmetic.h"
#include "os/process.h"

#include <stdio.h>
#include <string.h>

enum {
    LABEL_WIDTH = 16,
    /* How much is shown of a line, and how much of that comes before the difference. */
    TEXT_WIDTH = 80,
    TEXT_LEAD = 48,
    HEX_WIDTH = 16,
    LAST_LINES = 8,
    LAST_BYTES = 2000,
};

static size_t count_equal_bytes(tpi_cursor a, tpi_cursor b)
{
    size_t count = 0;
    while (count < tpi_min(a.size, b.size) && a.bytes[count] == b.bytes[count])
        count++;
    return count;
}

static bool outputs_agree(const tpi_each_output *a, const tpi_each_output *b)
{
    return a->is_written == b->is_written && a->bytes.size == b->bytes.size &&
           (!a->bytes.size || memcmp(a->bytes.bytes, b->bytes.bytes, a->bytes.size) == 0);
}

static bool endings_agree(const siginfo_t *a, const siginfo_t *b)
{
    return (a->si_code == CLD_EXITED) == (b->si_code == CLD_EXITED) && a->si_status == b->si_status;
}

bool tpi_runs_agree(const tpi_each_run *a, const tpi_each_run *b)
{
    bool agree = endings_agree(&a->ending, &b->ending);
    for (size_t i = 0; i < a->output_count; i++)
        agree = agree && outputs_agree(&a->outputs[i], &b->outputs[i]);
    return agree;
}

static bool is_control(unsigned char byte)
{
    return (byte < ' ' && byte != '\t') || byte == 0x7f;
}

/* Judged by the bytes round `place`. Text has no control characters but the bell to the carriage
 * return, and the escape. */
static bool is_text(tpi_cursor bytes, size_t place)
{
    const size_t reach = 512;
    for (size_t i = place - tpi_min(place, reach); i < tpi_min(bytes.size, place + reach); i++) {
        const unsigned char byte = bytes.bytes[i];
        if (byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\033') || byte > 0xf4)
            return false;
    }
    return true;
}

/* Up to the end of the line. No byte reaches the terminal as a command. Returns where it stopped.
 */
static size_t write_line(tpi_cursor bytes, size_t from, size_t most)
{
    size_t at = from;
    for (; at < tpi_min(bytes.size, from + most) && bytes.bytes[at] != '\n'; at++)
        printf(is_control(bytes.bytes[at]) ? "\\x%02x" : "%c", bytes.bytes[at]);
    return at;
}

static void show_text(const tpi_cursor texts[2], size_t place, const char *const labels[2])
{
    size_t line = 1;
    size_t start = 0;
    for (size_t i = 0; i < place; i++)
        if (texts[0].bytes[i] == '\n') {
            line++;
            start = i + 1;
        }
    printf("line %zu, column %zu:\n", line, place - start + 1);
    const size_t from = place - start < TEXT_WIDTH - HEX_WIDTH ? start : place - TEXT_LEAD;
    for (size_t side = 0; side < 2; side++) {
        printf("  %-*s %s", LABEL_WIDTH, labels[side], from > start ? "..." : "");
        const size_t end = write_line(texts[side], from, TEXT_WIDTH);
        puts(end == texts[side].size ? "(the end)" : texts[side].bytes[end] == '\n' ? "" : "...");
    }
}

static void show_bytes(const tpi_cursor bytes[2], size_t place, const char *const labels[2])
{
    const size_t from = place - place % HEX_WIDTH;
    const size_t common = tpi_min(bytes[0].size, bytes[1].size);
    size_t count = 0;
    for (size_t i = place; i < common; i++)
        count += bytes[0].bytes[i] != bytes[1].bytes[i];
    if (bytes[0].size == bytes[1].size)
        printf("offset %zu, and in %zu of %zu bytes in all:\n", place, count, common);
    else
        printf("offset %zu, and has %zu bytes against %zu:\n", place, bytes[0].size, bytes[1].size);
    for (size_t side = 0; side < 2; side++) {
        printf("  %-*s %08zx:", LABEL_WIDTH, labels[side], from);
        for (size_t i = from; i < tpi_min(bytes[side].size, from + HEX_WIDTH); i++)
            printf(i == place ? " [%02x]" : " %02x", bytes[side].bytes[i]);
        puts(bytes[side].size < from + HEX_WIDTH ? " (the end)" : "");
    }
}

void tpi_show_differences(const tpi_each_command *command, const tpi_each_run *const runs[2],
                          const char *const labels[2])
{
    if (!endings_agree(&runs[0]->ending, &runs[1]->ending)) {
        char endings[2][TPI_NAME_SIZE];
        tpi_describe_ending(&runs[0]->ending, endings[0]);
        tpi_describe_ending(&runs[1]->ending, endings[1]);
        printf("%s %s, but %s %s.\n", labels[0], endings[0], labels[1], endings[1]);
    }
    for (size_t i = 0; i < runs[0]->output_count; i++) {
        const tpi_each_output *const outputs[] = {&runs[0]->outputs[i], &runs[1]->outputs[i]};
        const char *const name = i ? command->files[i - 1].path : "standard output";
        if (outputs_agree(outputs[0], outputs[1]))
            continue;
        if (outputs[0]->is_written != outputs[1]->is_written) {
            printf("%s did not write %s.\n", labels[outputs[0]->is_written], name);
            continue;
        }
        const tpi_cursor bytes[] = {outputs[0]->bytes, outputs[1]->bytes};
        const size_t place = count_equal_bytes(bytes[0], bytes[1]);
        printf("%s: %s differs from %s at ", name, labels[0], labels[1]);
        (is_text(bytes[0], place) && is_text(bytes[1], place) ? show_text
                                                              : show_bytes)(bytes, place, labels);
    }
}

void tpi_show_last_lines(const tpi_each_run *run)
{
    const tpi_cursor text = run->errors.size ? run->errors : run->outputs[0].bytes;
    if (!text.size || !is_text(text, text.size))
        return;
    size_t at = text.size - 1;
    for (size_t lines = 0; at > 0 && text.size - at < LAST_BYTES; at--)
        if (text.bytes[at - 1] == '\n' && ++lines == LAST_LINES)
            break;
    printf("The end of its standard %s:\n", run->errors.size ? "error" : "output");
    for (; at < text.size; at++) {
        fputs("  ", stdout);
        at = write_line(text, at, LAST_BYTES);
        putchar('\n');
    }
}

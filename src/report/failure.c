/* A failed case as text. */
#include "report/failure.h"

#include "case/pointer.h"
#include "case/token.h"
#include "os/emulation.h"
#include "report/fault.h"
#include "report/value.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /* The index, the inputs and the two results. */
    MOST_CELLS = 1 + TPI_MOST_COLUMNS + TPI_ROLE_COUNT,
    MOST_CAUSES = 3,
};

/* The lengths and choices, and the state that the case ran in. */
static void write_setting(FILE *out, const tpi_failure *failure)
{
    static const char *const modes[TPI_FP_MODE_COUNT] = {
        NULL, "flushing to zero", "rounding up", "rounding down", "rounding towards zero",
    };
    const char *separator = " (";
    for (const tpi_scalar *scalar = failure->scalars;
         scalar < failure->scalars + failure->scalar_count; scalar++) {
        if (scalar->kind == TPI_SITE_VALUE)
            continue;
        if (scalar->type == TP_TYPE_COUNT)
            fprintf(out, "%s%s=choice %" PRIu64, separator, scalar->name, scalar->bits + 1);
        else
            fprintf(out, "%s%s=%s", separator, scalar->name,
                    tpi_decimal(scalar->type, scalar->bits).text);
        separator = ", ";
    }
    if (failure->shrunk.fp_mode) {
        fprintf(out, "%s%s", separator, modes[failure->shrunk.fp_mode]);
        separator = ", ";
    }
    if (failure->shrunk.vector_bytes) {
        fprintf(out, "%s%d-bit vectors", separator, 8 * failure->shrunk.vector_bytes);
        separator = ", ";
    }
    if (separator[0] == ',')
        fputc(')', out);

    separator = " (shrunk from ";
    for (const tpi_scalar *scalar = failure->scalars;
         scalar < failure->scalars + failure->scalar_count; scalar++)
        if (scalar->kind == TPI_SITE_LENGTH && scalar->unshrunk != scalar->bits) {
            fprintf(out, "%s%s=%" PRIu64, separator, scalar->name, scalar->unshrunk);
            separator = ", ";
        }
    fputs(separator[0] == ',' ? ")\n" : "\n", out);
}

static tpi_value_text text_of(const char *text)
{
    tpi_value_text out;
    TPI_SET_TEXT(out.text, text);
    return out;
}

/* `width` is 0 outside a plane. */
static tpi_value_text place_of(uint64_t index, uint64_t width)
{
    tpi_value_text out;
    if (width)
        snprintf(out.text, sizeof out.text, "%" PRIu64 ",%" PRIu64, index % width, index / width);
    else
        snprintf(out.text, sizeof out.text, "%" PRIu64, index);
    return out;
}

/* Such as "s + 5", or "&p[3,2]" in a plane. */
static tpi_value_text pointer_text(const tpi_failure *failure, uint64_t bits)
{
    if (!bits || bits == TPI_IN_NO_BUFFER)
        return bits ? (tpi_value_text){"(in no declared buffer)"} : (tpi_value_text){"NULL"};
    const tpi_pointer place = tpi_decode_pointer(bits);
    const tpi_array unlisted = {.name = "a later buffer", .type = TP_TYPE_COUNT};
    const tpi_array *const array =
        place.buffer < failure->array_count ? &failure->arrays[place.buffer] : &unlisted;
    const uint64_t size =
        array->type == TP_TYPE_COUNT ? 0 : tpi_size_of(array->type) << array->is_complex;
    const uint64_t distance = (uint64_t)llabs(place.bytes);
    const bool in_bytes = !size || distance % size;
    const uint64_t row_size = array->width * size + 1;
    tpi_value_text out;
    if (place.in_row && size && row_size)
        snprintf(out.text, sizeof out.text, "&%.16s[%" PRIu64 ",%" PRIu64 "]", array->name,
                 distance % row_size / size, distance / row_size);
    else
        snprintf(out.text, sizeof out.text, "%s %c %" PRIu64 "%s", array->name,
                 place.bytes < 0 ? '-' : '+', in_bytes ? distance : distance / size,
                 in_bytes ? " bytes" : "");
    return out;
}

static tpi_value_text result_text(const tpi_failure *failure, const tpi_row *row, tpi_role role)
{
    if (failure->is_pointer)
        return pointer_text(failure, row->bits[role]);
    if (row->unwritten[role])
        return text_of("(not written)");
    return tpi_number_text(failure->fault.type, failure->is_complex, row->bits[role],
                           row->imaginary[role]);
}

/* A complex number is named, so that nobody takes its index for that of a component. */
static tpi_value_text index_text(const tpi_failure *failure, uint64_t index)
{
    tpi_value_text out = place_of(index, failure->width);
    if (failure->is_complex)
        snprintf(out.text, sizeof out.text, "%.32s[%.24s]", failure->fault.name,
                 place_of(index, failure->width).text);
    return out;
}

/* Fills the heading if `row` is null. Returns the number of cells. */
static size_t fill_cells(tpi_value_text cells[MOST_CELLS], const tpi_verdict *verdict,
                         const tpi_failure *failure, const tpi_row *row)
{
    size_t count = 0;
    if (failure->elements > 1 || (failure->is_complex && !strchr(failure->fault.name, '(')))
        cells[count++] =
            row ? index_text(failure, row->index) : text_of(failure->width ? "x,y" : "i");
    size_t column = 0;
    for (const tpi_array *array = failure->arrays; array < failure->arrays + failure->array_count;
         array++)
        if (array->in_table) {
            cells[count++] =
                row ? tpi_number_text(array->type, array->is_complex, row->inputs[column],
                                      row->imaginary_inputs[column])
                    : text_of(array->name);
            column++;
        }
    const char *const headings[] = {
        failure->in_reference ? "first run" : tpi_reference_name(verdict, failure),
        failure->in_reference ? "second run" : tp_tier_name(verdict->tier),
    };
    for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
        cells[count++] = row ? result_text(failure, row, role) : text_of(headings[role]);
    return count;
}

static void write_table(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    tpi_value_text cells[TPI_MOST_ROWS + 1][MOST_CELLS];
    int widths[MOST_CELLS] = {0};
    size_t count = 0;
    for (size_t row = 0; row <= failure->row_count; row++) {
        count = fill_cells(cells[row], verdict, failure, row ? &failure->rows[row - 1] : NULL);
        for (size_t i = 0; i + 1 < count; i++)
            if ((int)strlen(cells[row][i].text) > widths[i])
                widths[i] = (int)strlen(cells[row][i].text);
    }
    for (size_t row = 0; row <= failure->row_count; row++) {
        for (size_t i = 0; i < count; i++)
            fprintf(out, "%s%-*s", i ? "   " : "  ", widths[i], cells[row][i].text);
        fputc('\n', out);
    }
    if (failure->mismatches > failure->row_count)
        fprintf(out, "  ... and %" PRIu64 " more\n", failure->mismatches - failure->row_count);
}

static void write_map(FILE *out, const tpi_failure *failure)
{
    const uint64_t columns = (failure->width + failure->cell_width - 1) / failure->cell_width;
    const uint64_t rows =
        (failure->elements / failure->width + failure->cell_height - 1) / failure->cell_height;
    fprintf(out, "  The first is in row %" PRIu64 ", column %" PRIu64 ".\n",
            failure->rows[0].index / failure->width, failure->rows[0].index % failure->width);
    fprintf(out, "  Where `%s` differs (x)", failure->fault.name);
    if (failure->cell_width > 1 || failure->cell_height > 1)
        fprintf(out, ", in cells of %" PRIu32 " by %" PRIu32, failure->cell_width,
                failure->cell_height);
    fputs(":\n", out);
    for (uint64_t row = 0; row < rows; row++) {
        fputs("    ", out);
        for (uint64_t column = 0; column < columns; column++)
            fputc(failure->map[row] >> column & 1 ? 'x' : '.', out);
        fputc('\n', out);
    }
}

static void write_values(FILE *out, const tpi_array *array)
{
    if (array->has_common)
        fprintf(
            out, " = all %s%s",
            tpi_number_text(array->type, array->is_complex, array->common, array->common_imaginary)
                .text,
            array->others ? ", but" : "");
    else
        fputs(" =", out);
    for (size_t i = 0; i < array->listed_count; i++) {
        fputs(i ? ", " : " ", out);
        if (array->has_common)
            fprintf(out, "[%s] = ",
                    place_of(array->listed[i].index, array->is_plane ? array->width : 0).text);
        fputs(tpi_number_text(array->type, array->is_complex, array->listed[i].bits,
                              array->listed[i].imaginary)
                  .text,
              out);
    }
    if (array->others > array->listed_count)
        fprintf(out, " and %" PRIu64 " more", array->others - array->listed_count);
}

/* Whether the table leaves nothing to say: the input is plain wherever it is not shown. */
static bool table_says_all(const tpi_failure *failure, const tpi_array *array)
{
    bool says_all = array->in_table && array->others == array->listed_count;
    for (size_t i = 0; i < array->listed_count; i++) {
        bool shown = false;
        for (size_t row = 0; row < failure->row_count; row++)
            shown = shown || failure->rows[row].index == array->listed[i].index;
        says_all = says_all && shown;
    }
    return says_all;
}

static void write_alias(FILE *out, const char *separator, const tpi_array *array, const char *input)
{
    const uint64_t bytes = (uint64_t)llabs(array->overlap);
    if (bytes)
        fprintf(out, "%sstarts %" PRIu64 " byte%s %s the start of %s", separator, bytes,
                tpi_plural(bytes), array->overlap < 0 ? "before" : "after", input);
    else
        fprintf(out, "%sin place on %s", separator, input);
}

static void write_array(FILE *out, const tpi_failure *failure, const tpi_array *array)
{
    const bool is_input = array->kind == TPI_SITE_IN || array->kind == TPI_SITE_INOUT;
    const bool has_values =
        is_input && array->width && array->height && !table_says_all(failure, array);
    if (!has_values && !array->is_plane && !array->misalignment_matters && !array->page_matters &&
        array->alias < 0)
        return;
    fprintf(out, "  %s", array->name);
    if (has_values)
        write_values(out, array);
    const char *separator = has_values ? "; " : ": ";
    if (array->is_plane) {
        fprintf(out, "%sstride %" PRId64, separator, array->stride);
        separator = "; ";
    }
    if (array->misalignment_matters) {
        fprintf(out, "%s%d byte%s past a multiple of 64", separator, array->misalignment,
                tpi_plural(array->misalignment));
        separator = "; ";
    }
    if (array->page_matters) {
        fprintf(out, "%sstarts %d byte%s before a page boundary", separator, array->before_page,
                tpi_plural(array->before_page));
        separator = "; ";
    }
    if (array->alias >= 0 && (uint32_t)array->alias < failure->array_count)
        write_alias(out, separator, array, failure->arrays[array->alias].name);
    fputc('\n', out);
}

static void write_inputs(FILE *out, const tpi_failure *failure)
{
    for (const tpi_scalar *scalar = failure->scalars;
         scalar < failure->scalars + failure->scalar_count; scalar++)
        if (scalar->kind == TPI_SITE_VALUE)
            fprintf(
                out, "  %s = %s\n", scalar->name,
                tpi_number_text(scalar->type, scalar->is_complex, scalar->bits, scalar->imaginary)
                    .text);
    for (size_t i = 0; i < failure->array_count; i++)
        write_array(out, failure, &failure->arrays[i]);
    if (!failure->draw_count)
        return;
    fputs("  draws =", out);
    for (size_t i = 0; i < failure->draw_count && i < TPI_SHOWN_DRAWS; i++)
        fprintf(out, "%s%" PRId64, i ? ", " : " ", failure->draws[i]);
    if (failure->draw_count > TPI_SHOWN_DRAWS)
        fprintf(out, " and %" PRIu64 " more", failure->draw_count - TPI_SHOWN_DRAWS);
    fputc('\n', out);
}

static void write_tolerance(FILE *out, const tpi_failure *failure)
{
    const tp_tolerance *const tolerance = &failure->tolerance;
    const struct {
        const char *name;
        double value;
    } parts[] = {{"ulp", tolerance->ulp},
                 {"abs", tolerance->abs},
                 {"rel", tolerance->rel},
                 {"norm", tolerance->norm}};
    bool any = false;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i].value > 0) {
            fprintf(out, "%s.%s = %g", any ? ", " : "  Allowed: ", parts[i].name, parts[i].value);
            any = true;
        }
    if (tolerance->norm > 0)
        fprintf(out, " of %g", failure->largest_expected);
    if (failure->has_abs_each)
        fprintf(out, "%s.abs_each[%" PRIu64 "] = %g",
                any ? ", " : "  Allowed: ", failure->rows[0].index, failure->first_bound);
    if (any || failure->has_abs_each)
        fputc('\n', out);
}

void tpi_write_case(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure)
{
    write_setting(out, failure);
    if (failure->fault.kind == TPI_MISUSE)
        return;
    if (failure->fault.kind == TPI_ASSERTION && failure->fault.text[0])
        fprintf(out, "  %s\n", failure->fault.text);
    if (failure->fault.output[0])
        fprintf(out, "  Its last output: %s\n", failure->fault.output);
    if (failure->fault.kind == TPI_DIFFERENCE && failure->row_count) {
        write_table(out, verdict, failure);
        write_tolerance(out, failure);
    }
    if (failure->width)
        write_map(out, failure);
    write_inputs(out, failure);
    unsigned written = 0;
    for (tpi_cause cause = 0; cause < TPI_CAUSE_COUNT && written < MOST_CAUSES; cause++)
        if (tpi_has_cause(failure, cause)) {
            fputs(written++ ? "Also: " : "Likely cause: ", out);
            tpi_write_cause(out, failure, cause);
            fputc('\n', out);
        }
}

static void write_shell_word(FILE *out, const char *word)
{
    const char *const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
    if (word[strspn(word, safe)] == '\0') {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++)
        fprintf(out, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputc('\'', out);
}

static void write_emulator(FILE *out)
{
    if (!tpi_emulator())
        return;
    fputs("tierparity run ", out);
    const char *const sysroot = getenv(TPI_SYSROOT_VARIABLE);
    if (sysroot && *sysroot) {
        fputs("--sysroot ", out);
        write_shell_word(out, sysroot);
        fputc(' ', out);
    }
    fputs("--emulator ", out);
    write_shell_word(out, tpi_emulator());
    fputc(' ', out);
}

/* A command that starts with this selects its own test and tier. */
static const char tier_setting[] = "TIERPARITY_TIERS=";

/* With a null selector, it leaves the test and the tier to --filter. */
static void keep_command(tpi_failure *failure, const char *program, tp_tier tier,
                         const char *selector)
{
    FILE *const out = fmemopen(failure->command, sizeof failure->command, "w");
    if (!out)
        return;
    if (selector)
        fprintf(out, "%s%s ", tier_setting, tp_tier_name(tier));
    write_emulator(out);
    write_shell_word(out, program);
    if (selector && *selector) {
        fputc(' ', out);
        write_shell_word(out, selector);
    }
    const bool fits = ftell(out) < (long)sizeof failure->command;
    if (fclose(out) != 0 || !fits)
        memset(failure->command, 0, sizeof failure->command);
}

void tpi_keep_command(tpi_failure *failure, const char *program)
{
    keep_command(failure, program, TP_TIER_SCALAR, NULL);
}

void tpi_keep_selecting_command(tpi_failure *failure, const char *program, tp_tier tier,
                                const char *selector)
{
    keep_command(failure, program, tier, selector);
}

void tpi_write_replay(FILE *out, const tpi_verdict *verdict, const tpi_failure *failure,
                      const tpi_invocation *invocation)
{
    char token[TPI_TOKEN_SIZE];
    tpi_encode_case(&failure->shrunk, token);
    fprintf(out, "TIERPARITY_REPLAY=%s ", token);
    if (failure->against_record) {
        fputs("TIERPARITY_AGAINST=", out);
        write_shell_word(out, verdict->text);
        fputc(' ', out);
    }
    if (failure->fault.kind == TPI_DIRTY_UPPER)
        fputs("TIERPARITY_STRICT=1 ", out);
    const bool selects = strncmp(failure->command, tier_setting, strlen(tier_setting)) == 0;
    if (!invocation->filters && !selects)
        fprintf(out, "%s%s ", tier_setting, tp_tier_name(verdict->tier));
    if (failure->command[0]) {
        fputs(failure->command, out);
    } else {
        write_emulator(out);
        write_shell_word(out, invocation->program);
    }
    /* Suites and tests are named by C identifiers. */
    if (invocation->filters && !selects)
        fprintf(out, " --filter '%s/%s/%s'", verdict->suite, verdict->name,
                tp_tier_name(verdict->tier));
}

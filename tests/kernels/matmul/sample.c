/* A seeded job with matrices of its own, and the result that the plain loop gives. */
#include "sample.h"

#include "base/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

size_t sample_draw(sample *self, size_t lowest, size_t highest)
{
    return lowest + tpi_below(tpi_random(self->seed, self->draws++), highest - lowest + 1);
}

/* Not a byte more, so that a sanitizer sees a stray read. */
static void *new_buffer(sample *self, tp_type type, size_t count)
{
    void *const buffer = malloc(count ? count * size_of_type(type) : 1);
    const tp_fill_options options = {.kind = self->fill,
                                     .seed = tpi_random(self->seed, self->draws++)};
    if (!buffer || tp_fill(type, buffer, count, &options) != TP_OK)
        cr_assert_fail("cannot make a matrix");
    self->buffers[self->buffer_count++] = buffer;
    return buffer;
}

static tp_matmul_input new_matrix(sample *self, tp_type type, size_t rows, size_t columns,
                                  layout kind, size_t *count)
{
    const ptrdiff_t height = (ptrdiff_t)rows;
    const ptrdiff_t width = (ptrdiff_t)columns;
    const ptrdiff_t strides[LAYOUTS][2] = {
        [ROW_MAJOR] = {width, 1},
        [COLUMN_MAJOR] = {1, height},
        [PADDED_ROWS] = {width + 3, 1},
        [PADDED_COLUMNS] = {1, height + 5},
        [BOTTOM_UP] = {-width, 1},
        [SCATTERED] = {-2 * width - 1, -2},
        [SCALAR] = {0, 0},
        [PER_ROW] = {1, 0},
        [PER_COLUMN] = {0, 1},
    };
    const bool empty = rows == 0 || columns == 0;
    const ptrdiff_t down = empty ? 0 : (height - 1) * strides[kind][0];
    const ptrdiff_t across = empty ? 0 : (width - 1) * strides[kind][1];
    const size_t origin = (size_t)((down < 0 ? -down : 0) + (across < 0 ? -across : 0));
    *count = (size_t)(labs(down) + labs(across)) + !empty;
    const char *const buffer = new_buffer(self, type, *count);
    return (tp_matmul_input){buffer + origin * size_of_type(type), strides[kind][0],
                             strides[kind][1]};
}

static tp_matmul_input new_operand(sample *self)
{
    size_t count;
    return new_matrix(self, type_of_sums(&self->job), self->job.m, self->job.n,
                      (layout)sample_draw(self, 0, LAYOUTS - 1), &count);
}

void sample_draw_steps(sample *self)
{
    const bool integer = self->job.type == TP_I8;
    self->job.steps = self->steps;
    self->job.step_count = sample_draw(self, 0, MOST_STEPS);
    self->job.store = (tp_matmul_store)sample_draw(self, 0, integer ? TP_MATMUL_STORE_I8 : 0);
    for (size_t i = 0; i < self->job.step_count; i++) {
        tp_matmul_step *const step = &self->steps[i];
        const size_t last = integer ? TP_MATMUL_SHIFT_RIGHT : TP_MATMUL_ADD_PRODUCT;
        step->operation = (tp_matmul_operation)sample_draw(self, 0, last);
        step->shift = (unsigned)sample_draw(self, 0, step->operation == TP_MATMUL_SCALE ? 62 : 4);
        step->ties = (tp_matmul_ties)sample_draw(self, 0, TP_MATMUL_TIES_DOWN);
        if (step->operation != TP_MATMUL_SHIFT_RIGHT)
            step->operand = new_operand(self);
        if (step->operation == TP_MATMUL_ADD_PRODUCT)
            step->factor = new_operand(self);
    }
}

void sample_prepare(sample *self, layout a, layout b, layout c)
{
    tp_matmul_job *const job = &self->job;
    const tp_type c_type = type_of_c(job);
    size_t count;
    job->a = new_matrix(self, job->type, job->m, job->k, a, &count);
    job->b = new_matrix(self, job->type, job->k, job->n, b, &count);
    const tp_matmul_input result = new_matrix(self, c_type, job->m, job->n, c, &self->c_count);
    job->c = (tp_matmul_output){(void *)result.data, result.row_stride, result.column_stride};
    self->c = self->buffers[self->buffer_count - 1];

    const size_t bytes = self->c_count * size_of_type(c_type);
    self->initial = memcpy(new_buffer(self, c_type, self->c_count), self->c, bytes);
    plain_loop(job);
    self->expected = memcpy(new_buffer(self, c_type, self->c_count), self->c, bytes);
}

void sample_prepare_any(sample *self)
{
    const layout a = (layout)sample_draw(self, 0, LAYOUTS - 1);
    const layout b = (layout)sample_draw(self, 0, LAYOUTS - 1);
    sample_prepare(self, a, b, (layout)sample_draw(self, 0, OUTPUT_LAYOUTS - 1));
}

void sample_check(sample *self, const tp_matmul_job *job)
{
    const tp_type type = type_of_c(job);
    memcpy(self->c, self->initial, self->c_count * size_of_type(type));
    const tp_status status = tp_matmul(job);
    const size_t index = first_difference(type, self->c, self->expected, self->c_count);
    if (status == TP_OK && index == self->c_count)
        return;
    const tp_matmul_kernel *kernel = NULL;
    tp_matmul_select(job, &kernel);
    cr_assert_fail("%s, seed %llu, %zu x %zu x %zu, %u threads: %s; element %zu of %zu differs",
                   kernel ? kernel->name : "no kernel", (unsigned long long)self->seed, job->m,
                   job->n, job->k, job->threads, tp_status_text(status), index, self->c_count);
}

void sample_free(sample *self)
{
    for (size_t i = 0; i < self->buffer_count; i++)
        free(self->buffers[i]);
}

const tp_matmul_kernel *next_kernel(size_t *index)
{
    const tp_matmul_kernel *kernel = tp_matmul_kernel_at((*index)++);
    while (kernel && !kernel->supported())
        kernel = tp_matmul_kernel_at((*index)++);
    return kernel;
}

size_t rounds(size_t usual)
{
    enum {
        EMULATED_SHARE = 8
    };
    return getenv("TIERPARITY_EMULATOR") ? (usual + EMULATED_SHARE - 1) / EMULATED_SHARE : usual;
}

/* A worker, and the messages between it and the driver. */
#include "engine/worker.h"

#include "arch/fp.h"
#include "os/emulation.h"
#include "os/message.h"
#include "os/module.h"
#include "os/process.h"
#include "result/serial.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* The job */

static void put_job(tpi_bytes *out, const tpi_job *job)
{
    static tpi_cpu cpu;
    static bool is_read;
    cpu = is_read ? cpu : tpi_read_cpu();
    is_read = true;
    tpi_put_bytes(out, &cpu, sizeof cpu);
    tpi_put_bytes(out, job, sizeof *job);
    tpi_put_bytes(out, job->settings, sizeof *job->settings);
    tpi_put_text(out, job->debugger);
    tpi_put_function(out, (tpi_function *)job->show_progress);
    tpi_put_block(out, job->recorded.bytes, job->recorded.size);
    tpi_put_test(out, job->test);
}

/* The caller frees the job's test. */
static tpi_test *take_job(tpi_cursor *in, tpi_cpu *cpu, tpi_job *job, tpi_settings *settings)
{
    tpi_take_bytes(in, cpu, sizeof *cpu);
    tpi_take_bytes(in, job, sizeof *job);
    tpi_take_bytes(in, settings, sizeof *settings);
    job->settings = settings;
    job->debugger = tpi_take_text(in);
    job->show_progress = (tpi_progress_shower *)tpi_take_function(in);
    const tpi_cursor recorded = tpi_take_block(in);
    job->recorded = job->recorded.bytes ? recorded : job->recorded;
    tpi_test *const test = tpi_take_test(in);
    job->test = test;
    return test;
}

/* The result */

static void put_and_free(tpi_bytes *out, const tpi_bytes *block)
{
    tpi_put_block(out, block->bytes, block->size);
    out->failed |= block->failed;
    free(block->bytes);
}

static void take_copy(tpi_cursor *in, tpi_bytes *copy)
{
    const tpi_cursor block = tpi_take_block(in);
    tpi_put_bytes(copy, block.bytes, block.size);
}

/* It frees what the result owns. */
static void put_result(tpi_bytes *out, tpi_tier_set running, tpi_job_result *result)
{
    tpi_put_bytes(out, result->figures, sizeof result->figures);
    tpi_put_bytes(out, &result->logged, sizeof result->logged);
    tpi_put_number(out, result->has_whole_plan);
    put_and_free(out, &result->track);
    put_and_free(out, &result->notes.entries);
    put_and_free(out, &result->notes.outputs);
    TPI_EACH_TIER(tier, running) {
        json_t *const object = tpi_encode_verdict(&result->verdicts[tier]);
        char *const text = json_dumps(object, JSON_COMPACT);
        tpi_put_text(out, text);
        free(text);
        json_decref(object);
        tpi_free_verdict(&result->verdicts[tier]);
    }
}

static bool take_result(tpi_cursor in, tpi_tier_set running, tpi_job_result *result,
                        char error[TPI_TEXT_SIZE])
{
    tpi_take_bytes(&in, result->figures, sizeof result->figures);
    tpi_take_bytes(&in, &result->logged, sizeof result->logged);
    result->has_whole_plan = tpi_take_number(&in);
    take_copy(&in, &result->track);
    take_copy(&in, &result->notes.entries);
    take_copy(&in, &result->notes.outputs);
    bool is_whole = true;
    TPI_EACH_TIER(tier, running) {
        json_t *const object = json_loads(tpi_take_text(&in), 0, NULL);
        is_whole = is_whole && tpi_decode_verdict(object, &result->verdicts[tier], error);
        json_decref(object);
    }
    return is_whole;
}

/* The worker's process */

static int drivers_socket;

/* The driver learns of this process's death when nobody has the socket open any more. */
static void close_in_fork(void)
{
    close(drivers_socket);
    drivers_socket = -1;
}

static bool is_readable(int socket, double seconds)
{
    return poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, (int)(1000 * seconds)) > 0;
}

/* During a job the driver sends nothing, but it may close its half of the socket. */
static bool is_asked_to_stop(void *context __attribute__((unused)))
{
    return is_readable(drivers_socket, 0);
}

/* Null, or why this process can run no job. */
static const char *prepare(const tpi_cpu *drivers_cpu, const tpi_test *test)
{
    static const char *problem;
    static bool is_prepared;
    if (!test)
        return "a worker cannot find the test's functions";
    if (!is_prepared)
        problem = tpi_check_same_cpu(drivers_cpu);
    if (!is_prepared && !problem && test->prepare_program)
        problem = test->prepare_program();
    is_prepared = true;
    return problem;
}

static void answer(tpi_cursor request, tpi_bytes *reply)
{
    tpi_cpu cpu;
    tpi_job job;
    tpi_settings settings;
    tpi_test *const test = take_job(&request, &cpu, &job, &settings);
    job.soak.should_stop = is_asked_to_stop;
    const char *const problem = prepare(&cpu, test);
    /* A constructor may have changed them, as in anything that is linked with -ffast-math. */
    tpi_write_modes(tpi_default_modes());
    tpi_job_result result = {0};
    if (problem)
        TPI_SET_TEXT(result.error, problem);
    else
        tpi_run_job(&job, &result);
    tpi_put_text(reply, result.error[0] ? result.error : NULL);
    if (!result.error[0])
        put_result(reply, job.running, &result);
    free(test);
}

static _Noreturn void serve_jobs(int socket)
{
    drivers_socket = socket;
    pthread_atfork(NULL, NULL, close_in_fork);
    tpi_bytes request = {0};
    tpi_bytes reply = {0};
    while (tpi_receive_message(socket, &request)) {
        reply.size = 0;
        answer(tpi_cursor_of(&request), &reply);
        if (!tpi_send_message(socket, &reply))
            break;
    }
    _exit(EXIT_FAILURE);
}

/* The driver's process */

static bool start_worker(tpi_worker *worker)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    tpi_environment environment = tpi_environment_inherit();
    const pid_t child = tpi_start_child(&(tpi_launch){.main = serve_jobs,
                                                      .descriptors = &ends[1],
                                                      .descriptor_count = 1,
                                                      .output = -1,
                                                      .environment = &environment});
    tpi_environment_free(&environment);
    close(ends[1]);
    if (child < 0)
        close(ends[0]);
    else
        *worker = (tpi_worker){child, ends[0]};
    return child > 0;
}

bool tpi_give_job(tpi_worker *worker, const tpi_job *job, char error[TPI_TEXT_SIZE])
{
    if (!worker->process && !start_worker(worker))
        return tpi_fail_with(error, "cannot start a worker: %s", strerror(errno));
    tpi_bytes request = {0};
    put_job(&request, job);
    /* A worker that has died shows that in its answer. */
    const bool is_given =
        tpi_send_message(worker->socket, &request) || errno == EPIPE || errno == ECONNRESET;
    free(request.bytes);
    if (is_given)
        return true;
    tpi_fail_with(error, "cannot reach a worker: %s", strerror(errno));
    tpi_end_worker(worker);
    return false;
}

bool tpi_await_result(const tpi_worker *worker, double seconds)
{
    return is_readable(worker->socket, seconds);
}

void tpi_ask_to_stop(const tpi_worker *worker)
{
    shutdown(worker->socket, SHUT_WR);
}

bool tpi_take_result(tpi_worker *worker, tpi_tier_set running, tpi_job_result *result,
                     char how[TPI_TEXT_SIZE])
{
    tpi_bytes reply = {0};
    const bool is_alive = tpi_receive_message(worker->socket, &reply);
    if (is_alive) {
        tpi_cursor in = tpi_cursor_of(&reply);
        const char *const problem = tpi_take_text(&in);
        char error[TPI_TEXT_SIZE];
        if (!problem && !take_result(in, running, result, error))
            tpi_fail_with(result->error, "a worker's verdict cannot be read: %.600s", error);
        else if (problem)
            TPI_SET_TEXT(result->error, problem);
    } else {
        char ending[TPI_NAME_SIZE];
        const siginfo_t death = tpi_end_child(worker->process);
        tpi_describe_ending(&death, ending);
        tpi_fail_with(how, "its worker %s", ending);
        close(worker->socket);
        worker->process = 0;
    }
    free(reply.bytes);
    return is_alive;
}

void tpi_end_worker(tpi_worker *worker)
{
    if (!worker->process)
        return;
    tpi_end_child(worker->process);
    close(worker->socket);
    worker->process = 0;
}

// Runs each variant of each case in a process of its own, so that a crash or a hang fails only that case.
#include "tools/test/schedule.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "tools/test/judge.h"

enum { CPU_SECONDS_LIMIT = 300, SHOWN_BYTES_LIMIT = 8192 };

// A case that is under way. Its variants run one after another, until one fails.
typedef struct Worker {
    pid_t process;  // 0 while it is idle
    Verdict *verdict;
    int variant;
    double started;
    FILE *messages;  // the process's standard error
} Worker;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static _Noreturn void work(Arena *arena, const Invocation *invocation, const Worker *worker) {
    dup2(fileno(worker->messages), STDERR_FILENO);
    setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS_LIMIT, CPU_SECONDS_LIMIT + 1});
    Text why = {.arena = arena};
    bool has_passed = judge_case(&why, invocation, worker->verdict->test, worker->variant);
    fputs(text_string(&why), stderr);
    fflush(stderr);
    _exit(has_passed ? STATUS_SUCCESS : STATUS_BAD_INPUT);
}

static void finish(Worker *worker, const char *failure) {
    *worker->verdict = (Verdict){worker->verdict->test, true, failure, now() - worker->started};
    worker->process = 0;
}

static void start(Arena *arena, const Invocation *invocation, Worker *worker) {
    fflush(NULL);
    worker->messages = tmpfile();
    worker->process = worker->messages ? fork() : -1;
    if (worker->process == 0) work(arena, invocation, worker);
    if (worker->process > 0) return;
    finish(worker, format_text(arena, "cannot start a process: %s\n", strerror(errno)));
    if (worker->messages) fclose(worker->messages);
}

static const char *describe_failure(Arena *arena, const Invocation *invocation, const Worker *worker, int status) {
    Text failure = {.arena = arena};
    const char *variant = variant_options(invocation, worker->variant);
    if (*variant) text_print(&failure, "with %s: ", variant);
    if (WIFSIGNALED(status)) text_print(&failure, "thumbc died: %s\n", strsignal(WTERMSIG(status)));
    char messages[SHOWN_BYTES_LIMIT];
    ssize_t length = pread(fileno(worker->messages), messages, sizeof messages, 0);
    text_append(&failure, messages, (size_t)MAX(length, 0));
    if (!has_suffix(text_string(&failure), "\n")) text_print(&failure, "...\n");
    return text_string(&failure);
}

static void await_one(Arena *arena, const Invocation *invocation, Worker *workers, int count) {
    int status = 0;
    pid_t process = wait(&status);
    for (Worker *worker = workers; worker < workers + count; worker++) {
        if (worker->process != process) continue;
        const char *failure = status == 0 ? NULL : describe_failure(arena, invocation, worker, status);
        fclose(worker->messages);
        if (failure || ++worker->variant == variant_count(invocation, worker->verdict->test))
            finish(worker, failure);
        else
            start(arena, invocation, worker);
    }
}

void run_test_cases(Arena *arena, const Invocation *invocation, Verdict *verdicts, int count,
                    VerdictHandler *on_verdict, void *context) {
    uint64_t jobs = invocation->jobs ? invocation->jobs : (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
    int worker_count = (int)MIN(jobs, (uint64_t)count);
    Worker *workers = NEW_ARRAY(arena, Worker, worker_count);
    signal(SIGCHLD, SIG_DFL);  // if it is inherited as ignored, wait() gives no status
    for (int started = 0, reported = 0; reported < count;) {
        for (Worker *worker = workers; worker < workers + worker_count && started < count; worker++) {
            if (worker->process) continue;
            *worker = (Worker){.verdict = &verdicts[started++], .started = now()};
            start(arena, invocation, worker);
        }
        await_one(arena, invocation, workers, worker_count);
        while (reported < count && verdicts[reported].is_in) on_verdict(context, &verdicts[reported++]);
    }
}

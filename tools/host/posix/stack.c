// A deep stack, from a thread.
#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "tools/host/system.h"

// Only the pages that are touched cost memory.
enum { STACK_MEGABYTES = 128 };

const char *call_with_deep_stack(void *(*function)(void *), void *context) {
    // Past a limit on file sizes, a write then fails like any other.
    signal(SIGXFSZ, SIG_IGN);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)STACK_MEGABYTES << 20);
    int error = pthread_create(&thread, &attributes, function, context);
    if (error) return strerror(error);
    // Signals go to the working thread, which holds them back while it replaces a file.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_join(thread, NULL);
    return NULL;
}

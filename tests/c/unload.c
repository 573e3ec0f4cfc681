// A thread that has failed in lrr can end after the library is gone.
#include <dlfcn.h>
#include <lrr.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

// Not check.h, which would link the library.
static void require(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s: failed: %s\n", __FILE__, what);
    exit(1);
}

static void *fail_then_unload(void *path) {
    void *library = dlopen(path, RTLD_NOW);
    require(library, "the library loads");
    typeof(lrr_reset) *reset;
    *(void **)&reset = dlsym(library, "lrr_reset");
    require(reset && reset(nullptr) == LRR_ERROR_NULL_ARGUMENT, "a call fails");
    require(dlclose(library) == 0, "the library closes");
#ifdef __GLIBC__
    // A thread-local destructor pins the library from glibc 2.18 on, and crashes before that.
    require(!dlopen(path, RTLD_NOW | RTLD_NOLOAD), "no destructor pins the library");
#endif
    return nullptr;
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: unload LIBRARY");
    pthread_t thread;
    require(pthread_create(&thread, nullptr, fail_then_unload, argv[1]) == 0, "a thread starts");
    require(pthread_join(thread, nullptr) == 0, "the thread ends");
}

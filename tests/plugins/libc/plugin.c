#include <drover.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static bool sleeps(void) {
    struct timespec before;
    struct timespec after;
    clock_gettime(CLOCK_MONOTONIC, &before);
    usleep(20000);
    clock_gettime(CLOCK_MONOTONIC, &after);
    return (after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec >= 20000000;
}

static bool has_entropy(void) {
    uint64_t numbers[2] = {0, 0};
    return getentropy(numbers, sizeof numbers) == 0 && numbers[0] != numbers[1];
}

static bool holds(const char *what) {
    struct stat found;
    if (!strcmp(what, "sleep"))
        return sleeps();
    if (!strcmp(what, "hibernate"))
        return sleep(1000000) == 0;
    if (!strcmp(what, "time"))
        return time(NULL) > 1600000000;
    if (!strcmp(what, "entropy"))
        return has_entropy();
    if (!strcmp(what, "environment"))
        return getenv("LIBC_SET") && !getenv("PATH");
    if (!strcmp(what, "stdin"))
        return getchar() == EOF;
    if (!strcmp(what, "stat"))
        return stat("a.txt", &found) == 0;
    if (!strcmp(what, "print"))
        return write(STDOUT_FILENO, "one\ntw", 6) + write(STDOUT_FILENO, "o", 1) == 7;
    while (!strcmp(what, "flood"))
        puts("again");
    (void)fputs("no such thing\n", stderr);
    exit(1);
}

static drover_value *libc(drover_value *terms, drover_value *options) {
    (void)options;
    drover_value *results = drover_list();
    drover_append(results, drover_bool(holds(drover_as_string(drover_at(terms, 0)))));
    return results;
}

DROVER_LOOKUP("libc", libc);

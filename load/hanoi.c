/* The yardstick for streams: the textbook recursion, printing the lines that /moves writes.
 * Usage: hanoi DISKS FIRST_MOVE_NUMBER ndjson|csv */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned long long number;
static const char *line;

static void hanoi(int n, char source, char target, char spare) {
    if (n == 0) return;
    hanoi(n - 1, source, spare, target);
    printf(line, number++, n, source, target);
    hanoi(n - 1, spare, target, source);
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    number = strtoull(argv[2], NULL, 10);
    line = strcmp(argv[3], "csv") == 0
        ? "%llu,%d,%c,%c\r\n"
        : "{\"move\":\"%llu\",\"disk\":%d,\"from\":\"%c\",\"to\":\"%c\"}\n";
    hanoi(atoi(argv[1]), 'A', 'C', 'B');
    return 0;
}

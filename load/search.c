/* The yardstick for searches: breadth-first from the goal over all positions on four pegs, with a
 * byte of distance for each and a queue. It prints the distance of the start.
 * Usage: search START GOAL, as peg letters, smallest disk first */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PEGS = 4, UNSEEN = 255 };

static uint32_t state_of(const char *letters) {
    uint32_t state = 0;
    for (int disk = 0; letters[disk]; disk++) state |= (uint32_t)(letters[disk] - 'A') << 2 * disk;
    return state;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int disks = strlen(argv[2]);
    size_t states = (size_t)1 << 2 * disks, head = 0, tail = 0;
    uint8_t *distance = malloc(states);
    uint32_t *queue = malloc(states * sizeof *queue);
    if (!distance || !queue) return 1;
    memset(distance, UNSEEN, states);
    distance[queue[tail++] = state_of(argv[2])] = 0;
    while (head < tail) {
        uint32_t state = queue[head++];
        int top[PEGS] = {disks, disks, disks, disks};
        for (int disk = disks; disk--;) top[state >> 2 * disk & 3] = disk;
        for (int a = 0; a < PEGS; a++)
            for (int b = a + 1; b < PEGS; b++) {
                int disk = top[a] < top[b] ? top[a] : top[b];
                if (disk == disks) continue;
                uint32_t reached = state ^ (uint32_t)(a ^ b) << 2 * disk;
                if (distance[reached] != UNSEEN) continue;
                distance[reached] = distance[state] + 1;
                queue[tail++] = reached;
            }
    }
    printf("%d\n", distance[state_of(argv[1])]);
    return 0;
}

/* cc minimal.c $(pkg-config --cflags --libs gestured) */

#include <gestured/gestured.h>

#include <stdio.h>

int main(void) {
    gestured_input* input = gestured_input_new(NULL);
    const gestured_event* events = NULL;
    int count = 0;
    int state = GESTURED_STATE_CONNECTING;

    while (input != NULL && (count = gestured_input_poll(input, &events)) >= 0) {
        for (int i = 0; i < count; ++i)
            if (events[i].type == GESTURED_TAP)
                printf("tap at %g, %g\n", events[i].position.x, events[i].position.y);
        fflush(stdout);

        if (state != gestured_input_state(input)) {
            state = gestured_input_state(input);
            fprintf(stderr, "%s\n",
                    state == GESTURED_STATE_ACTIVE ? "listening" : gestured_input_reason(input));
        }
        gestured_input_wait(input, -1); /* A game has its frames instead. */
    }

    fprintf(stderr, "%s\n", gestured_last_error());
    gestured_input_free(input);
    return 1;
}

/* An SDL game of 800 by 600 that prints its events as JSON lines, and how many presses it skipped.
 */

#include SDL_HEADER

#include <gestured/sdl.h>

#include <stdio.h>
#include <unistd.h>

#if SDL_MAJOR_VERSION >= 3
enum {
    MOUSE_DOWN = SDL_EVENT_MOUSE_BUTTON_DOWN,
    FINGER_DOWN = SDL_EVENT_FINGER_DOWN,
    QUIT = SDL_EVENT_QUIT
};
#define PLACE 800, 600
#else
enum { MOUSE_DOWN = SDL_MOUSEBUTTONDOWN, FINGER_DOWN = SDL_FINGERDOWN, QUIT = SDL_QUIT };
#define PLACE 0, 0, 800, 600
#endif

int main(void) {
    const gestured_input_options options = {.local = true};
    gestured_input* input = gestured_input_new(&options);
    SDL_Init(SDL_INIT_VIDEO);
    /* Each finger also comes as a mouse, and the mouse as a finger. */
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "1");
    SDL_Window* window = SDL_CreateWindow("probe", PLACE, 0);
    if (window == NULL || SDL_GetWindowSurface(window) == NULL) {
        fprintf(stderr, "no window: %s\n", SDL_GetError());
        return 1;
    }
    SDL_UpdateWindowSurface(window);
    printf("{\"sdl\": %d, \"pid\": %d}\n", SDL_MAJOR_VERSION, (int)getpid());

    for (int skipped = 0;; SDL_Delay(16)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            const bool is_press = event.type == MOUSE_DOWN || event.type == FINGER_DOWN;
            if (gestured_sdl_feed(input, &event) == 0 && is_press)
                ++skipped;
            if (event.type == QUIT)
                return 0;
        }
        const gestured_event* events = NULL;
        const int count = gestured_input_poll(input, &events);
        for (int i = 0; i < count; ++i)
            printf(
                "{\"type\": \"%s\", \"phase\": \"%s\", \"fingers\": %u, \"x\": %.2f, \"y\": %.2f, "
                "\"vx_mm_s\": %.0f, \"polled\": %d, \"skipped\": %d}\n",
                gestured_type_name(events[i].type), gestured_phase_name(events[i].phase),
                events[i].fingers, events[i].position.x, events[i].position.y,
                events[i].velocity_mm_s.x, count, skipped);
        fflush(stdout);
    }
}

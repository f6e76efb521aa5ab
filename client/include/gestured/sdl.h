#ifndef GESTURED_SDL_H
#define GESTURED_SDL_H

/*
 * Feeds SDL's fingers and left mouse button to an input, from C or C++, with SDL 2.0.22 or later or
 * with SDL 3. The library does not link SDL: all of it is here. Include SDL's header first.
 *
 * Give it every event; it returns whether that was a contact. The mouse that SDL makes up for a
 * finger, the finger that it makes up for a mouse or a pen, and touchpads' fingers are left out,
 * whichever hints are set.
 */

#include <gestured/input.h>

#ifndef SDL_MAJOR_VERSION
#if __has_include(<SDL.h>)
#include <SDL.h>
#else
#include <SDL3/SDL.h>
#endif
#endif

#if SDL_MAJOR_VERSION >= 3
#define GESTURED_SDL(version_2, version_3) version_3
#else
#define GESTURED_SDL(version_2, version_3) version_2
#endif

/** The arguments of gestured_input_feed(). */
typedef struct gestured_sdl_contact {
    int what;
    int64_t id;
    double x, y;
} gestured_sdl_contact;

static inline bool gestured_sdl_finger(int what, const SDL_TouchFingerEvent* finger,
                                       gestured_sdl_contact* contact) {
    const SDL_TouchID device = finger->GESTURED_SDL(touchId, touchID);
    /* Without its video, as in a test that makes up events, SDL 2 crashes when asked. */
    const SDL_TouchDeviceType type =
        SDL_WasInit(SDL_INIT_VIDEO) != 0 ? SDL_GetTouchDeviceType(device) : SDL_TOUCH_DEVICE_DIRECT;
    contact->what = what;
    /* Two screens may number their fingers alike. */
    contact->id =
        (int64_t)((uint64_t)finger->GESTURED_SDL(fingerId, fingerID) ^ (uint64_t)device << 32);
    contact->x = (double)finger->x;
    contact->y = (double)finger->y;
    return device != SDL_MOUSE_TOUCHID && GESTURED_SDL(true, device != SDL_PEN_TOUCHID) &&
           type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE && type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static inline bool gestured_sdl_mouse(int what, Uint32 mouse, Uint32 window_id, double x, double y,
                                      gestured_sdl_contact* contact) {
    SDL_Window* const window = SDL_GetWindowFromID(window_id);
    int width = 0;
    int height = 0;
    if (window)
        SDL_GetWindowSize(window, &width, &height);
    if (mouse == SDL_TOUCH_MOUSEID || width <= 0 || height <= 0)
        return false;
    contact->what = what;
    contact->id = INT64_MIN;
    contact->x = x / width;
    contact->y = y / height;
    return true;
}

/** Returns whether the event is a contact to feed, and if so fills it in. */
static inline bool gestured_sdl_translate(const SDL_Event* event, gestured_sdl_contact* contact) {
    const SDL_MouseMotionEvent* const motion = &event->motion;
    const SDL_MouseButtonEvent* const button = &event->button;
    int what = GESTURED_FEED_UP;
    switch (event->type) {
    case GESTURED_SDL(SDL_FINGERDOWN, SDL_EVENT_FINGER_DOWN):
        return gestured_sdl_finger(GESTURED_FEED_DOWN, &event->tfinger, contact);
    case GESTURED_SDL(SDL_FINGERMOTION, SDL_EVENT_FINGER_MOTION):
        return gestured_sdl_finger(GESTURED_FEED_MOVE, &event->tfinger, contact);
    case GESTURED_SDL(SDL_FINGERUP, SDL_EVENT_FINGER_UP):
        return gestured_sdl_finger(GESTURED_FEED_UP, &event->tfinger, contact);
#if SDL_MAJOR_VERSION >= 3
    case SDL_EVENT_FINGER_CANCELED:
        return gestured_sdl_finger(GESTURED_FEED_CANCEL, &event->tfinger, contact);
#endif
    case GESTURED_SDL(SDL_MOUSEMOTION, SDL_EVENT_MOUSE_MOTION):
        return gestured_sdl_mouse(GESTURED_FEED_MOVE, motion->which, motion->windowID,
                                  (double)motion->x, (double)motion->y, contact);
    case GESTURED_SDL(SDL_MOUSEBUTTONDOWN, SDL_EVENT_MOUSE_BUTTON_DOWN):
        what = GESTURED_FEED_DOWN;
        break;
    case GESTURED_SDL(SDL_MOUSEBUTTONUP, SDL_EVENT_MOUSE_BUTTON_UP): break;
    default: return false;
    }
    return button->button == SDL_BUTTON_LEFT &&
           gestured_sdl_mouse(what, button->which, button->windowID, (double)button->x,
                              (double)button->y, contact);
}

#undef GESTURED_SDL

/** Returns 1 for a contact, 0 for any other event, or a negative errno. */
static inline int gestured_sdl_feed(gestured_input* input, const SDL_Event* event) {
    gestured_sdl_contact contact = {GESTURED_FEED_UP, 0, 0, 0};
    int result = 0;
    if (!gestured_sdl_translate(event, &contact))
        return 0;
    result =
        gestured_input_feed(input, contact.what, contact.id, contact.x, contact.y, GESTURED_NOW);
    return result < 0 ? result : 1;
}

#if defined(__cplusplus) && __cplusplus >= 202002L
#include <gestured/input.hpp>

namespace gestured {

static inline bool feed_sdl(Input& input, const SDL_Event& event) {
    gestured_sdl_contact contact = {GESTURED_FEED_UP, 0, 0, 0};
    if (!gestured_sdl_translate(&event, &contact))
        return false;
    input.feed(static_cast<Feed>(contact.what), contact.id, {contact.x, contact.y});
    return true;
}

} // namespace gestured
#endif

#endif

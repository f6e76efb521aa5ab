// c++ -std=c++20 *.cpp $(pkg-config --cflags --libs gestured sdl2)
//
// This file is SDL: the window, its events and the frame rate. game.cpp has the gestures.

#include "game.hpp"
#include "scenery.hpp"

#include <charconv>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <utility>

namespace {

using namespace gestured;

constexpr std::string_view usage = R"(Usage: harvest [OPTION...]

Drag to pan, pinch to zoom, tap a pumpkin to leap to it, swipe from inside the
ring to swing the sword, and hold to charge a spin. Walls stop the sword. Any
swipe slices the apples in flight, and a tap of two fingers tosses more. F
switches between full screen, which uses gestured if it is there, and a window,
which uses SDL's fingers and mouse. Esc quits.

  --fullscreen       Start in full screen
  --session          Use a daemon on the session bus
  --fps N            Cap the frame rate (default 60)
  --headless         Show nothing, and print what happens
  --screenshot FILE  Save the last frame as a BMP
)";

struct Arguments {
    bool fullscreen = false;
    bool session = false;
    bool headless = false;
    int fps = 60;
    const char* screenshot = nullptr;
};

std::optional<Arguments> parse(std::span<char*> words) {
    Arguments arguments;
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const bool has_value = i + 1 < words.size();
        if (word == "--fullscreen") {
            arguments.fullscreen = true;
        } else if (word == "--session") {
            arguments.session = true;
        } else if (word == "--headless") {
            arguments.headless = true;
        } else if (word == "--screenshot" && has_value) {
            arguments.screenshot = words[++i];
        } else if (word == "--fps" && has_value) {
            const std::string_view value = words[++i];
            const auto [end, error] = std::from_chars(value.begin(), value.end(), arguments.fps);
            if (error != std::errc() || end != value.end() || arguments.fps < 1)
                return std::nullopt;
        } else {
            return std::nullopt;
        }
    }
    return arguments;
}

template <typename T>
auto own(T* handle, void (*destroy)(T*)) {
    if (handle == nullptr)
        throw std::runtime_error(SDL_GetError());
    return std::unique_ptr<T, void (*)(T*)>(handle, destroy);
}

Time now() {
    return std::chrono::floor<Time>(std::chrono::steady_clock::now().time_since_epoch());
}

class App {
public:
    explicit App(const Arguments& arguments) : arguments_(arguments) {}

    void run() {
        const Duration frame_time = Duration(std::chrono::seconds(1)) / arguments_.fps;
        Time last_frame = now() - frame_time;
        while (!quit_) {
            const Time start = now();
            fps_ += (1 / seconds(start - std::exchange(last_frame, start)) - fps_) / 8;
            follow_the_window();
            input_.dispatch();
            game_.update(start);
            if (!arguments_.headless) {
                paint();
                SDL_RenderPresent(renderer_.get());
            }
            take_events_until(start + frame_time);
        }
        if (arguments_.screenshot != nullptr)
            save_screenshot();
    }

private:
    bool fullscreen() const {
        return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    }

    /// Telling the library what it already knows costs nothing, so this runs every frame.
    void follow_the_window() {
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(window_.get(), &width, &height);
        pixels_ = {1.0 * std::max(width, 1), 1.0 * std::max(height, 1)};
        float dpi = 0;
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_.get()), &dpi, nullptr, nullptr);
        const double pixel_mm = 25.4 / (dpi > 0 ? dpi : 96);

        input_.set_viewport({.window = {.size = pixels_}, .size = Game::view_size});
        input_.set_options({.source = fullscreen() ? InputSource::daemon : InputSource::local,
                            .window_mm = {std::max(pixels_.x * pixel_mm, 1.0),
                                          std::max(pixels_.y * pixel_mm, 1.0)},
                            .bus = arguments_.session ? BusKind::session : BusKind::system});
        // The daemon reports touches whichever window they are meant for.
        const bool focused = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_INPUT_FOCUS) != 0;
        input_.set_ignoring(!focused && !arguments_.headless);
    }

    /// Contacts are fed as they come, so that their times do not depend on the frame rate.
    void take_events_until(Time deadline) {
        const auto milliseconds_left = [&] {
            const auto left = std::chrono::round<std::chrono::milliseconds>(deadline - now());
            return std::max(static_cast<int>(left.count()), 0);
        };
        for (SDL_Event event; SDL_WaitEventTimeout(&event, milliseconds_left()) == 1;)
            take(event);
    }

    void take(const SDL_Event& event) {
        const auto finger = [&](Feed what) {
            if (SDL_GetTouchDeviceType(event.tfinger.touchId) == SDL_TOUCH_DEVICE_DIRECT)
                input_.feed(what, event.tfinger.fingerId, {event.tfinger.x, event.tfinger.y});
        };
        const auto mouse = [&](Feed what, int x, int y) {
            constexpr std::int64_t no_finger = -1;
            input_.feed(what, no_finger, {x / pixels_.x, y / pixels_.y});
        };
        switch (event.type) {
        case SDL_FINGERDOWN: finger(Feed::down); break;
        case SDL_FINGERMOTION: finger(Feed::move); break;
        case SDL_FINGERUP: finger(Feed::up); break;
        case SDL_MOUSEMOTION: mouse(Feed::move, event.motion.x, event.motion.y); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == SDL_BUTTON_LEFT)
                mouse(event.button.state == SDL_PRESSED ? Feed::down : Feed::up, event.button.x,
                      event.button.y);
            break;
        case SDL_KEYDOWN:
            if (event.key.keysym.sym == SDLK_f)
                SDL_SetWindowFullscreen(window_.get(),
                                        fullscreen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
            quit_ |= event.key.keysym.sym == SDLK_ESCAPE;
            break;
        case SDL_QUIT: quit_ = true; break;
        default: break;
        }
    }

    void paint() { draw(Canvas(renderer_.get(), input_.viewport()), game_, input_, now(), fps_); }

    void save_screenshot() {
        paint();
        SDL_Rect picture;
        SDL_RenderGetViewport(renderer_.get(), &picture);
        const auto image =
            own(SDL_CreateRGBSurfaceWithFormat(0, picture.w, picture.h, 24, SDL_PIXELFORMAT_BGR24),
                SDL_FreeSurface);
        if (SDL_RenderReadPixels(renderer_.get(), nullptr, image->format->format, image->pixels,
                                 image->pitch) < 0 ||
            SDL_SaveBMP(image.get(), arguments_.screenshot) < 0)
            throw std::runtime_error(SDL_GetError());
    }

    Arguments arguments_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_ =
        own(SDL_CreateWindow("Harvest", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                             SDL_WINDOW_RESIZABLE |
                                 (arguments_.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0)),
            SDL_DestroyWindow);
    std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> renderer_ =
        own(SDL_CreateRenderer(window_.get(), -1, 0), SDL_DestroyRenderer);
    Input input_{{.source = InputSource::local}};
    Game game_{input_, arguments_.headless ? &std::cout : nullptr};
    Pixels pixels_{1, 1};
    double fps_ = arguments_.fps;
    bool quit_ = false;
};

} // namespace

int main(int argc, char** argv) {
    const auto arguments = parse({argv, argv + argc});
    if (!arguments) {
        const bool asked = argv[1] == std::string_view("--help");
        (asked ? std::cout : std::cerr) << usage;
        return asked ? 0 : 2;
    }
    if (arguments->headless) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    }
    // Or each finger would also arrive as a mouse.
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");

    int status = 0;
    try {
        if (SDL_Init(SDL_INIT_VIDEO) < 0)
            throw std::runtime_error(SDL_GetError());
        App(*arguments).run();
    } catch (const std::exception& error) {
        std::cerr << "harvest: " << error.what() << '\n';
        status = 1;
    }
    SDL_Quit();
    return status;
}

// c++ -std=c++20 *.cpp $(pkg-config --cflags --libs gestured sdl2)
//
// This file is SDL: the window, its events and the frame rate. game.cpp has the gestures.

#include "game.hpp"
#include "scenery.hpp"

#include <gestured/sdl.h>

#include <charconv>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <utility>

namespace {

using namespace gestured;

constexpr std::string_view usage = R"(Usage: harvest [OPTION...]

Drag to pan, pinch to zoom, tap a pumpkin to leap to it, swipe from inside the
ring to swing the sword, hold to charge a spin, and draw a circle to cast a
whirlwind. Walls stop the sword. Any swipe slices the apples in flight, and a tap
of two fingers tosses more. F switches between full screen, which uses gestured
if it is there, and a window, which uses SDL's fingers and mouse. Esc quits.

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
    Time now() const { return input_.now(); }

    bool fullscreen() const {
        return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
    }

    /// Telling the library what it already knows costs nothing, so this runs every frame.
    void follow_the_window() {
        int width = 0;
        int height = 0;
        SDL_GetWindowSize(window_.get(), &width, &height);
        const Pixels pixels{1.0 * std::max(width, 1), 1.0 * std::max(height, 1)};
        float dpi = 0;
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window_.get()), &dpi, nullptr, nullptr);
        const double pixel_mm = 25.4 / (dpi > 0 ? dpi : 96);

        input_.set_viewport({.window = {.size = pixels}, .size = Game::view_size});
        input_.set_options(
            {.source = fullscreen() ? InputSource::daemon : InputSource::local,
             .window_mm = {std::max(pixels.x * pixel_mm, 1.0), std::max(pixels.y * pixel_mm, 1.0)},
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
        feed_sdl(input_, event);
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (key == SDLK_f)
            SDL_SetWindowFullscreen(window_.get(),
                                    fullscreen() ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        quit_ |= key == SDLK_ESCAPE || event.type == SDL_QUIT;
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

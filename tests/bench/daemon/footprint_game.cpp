// A game for footprint.py. Its callback starts with a system call that marks it in a trace.

#include <gestured/input.hpp>

#include <unistd.h>

int main() try {
    using namespace gestured;
    Input input({.bus = BusKind::session});
    const auto binding =
        input.bind(Type::swipe, 2, On::started | On::updated, [](const InputEvent&) {
            getppid();
            if (write(STDOUT_FILENO, "called\n", 7) < 0)
                _exit(1);
        });
    for (;;) {
        input.wait();
        input.dispatch();
    }
} catch (const std::exception&) {
    return 1;
}

// c++ -std=c++20 minimal.cpp $(pkg-config --cflags --libs gestured)

#include <gestured/input.hpp>

#include <iostream>

namespace gd = gestured;

int main() {
    gd::Input input;
    const auto tap = input.bind(gd::Type::tap, 1, gd::On::released, [](const auto& event) {
        std::cout << "tap at " << event.position.x << ", " << event.position.y << '\n'
                  << std::flush;
    });
    for (std::string reason;; input.wait()) { // A game has its frames instead of `wait`.
        input.dispatch();
        if (reason != input.reason()) {
            reason = input.reason();
            std::cerr << (reason.empty() ? "listening" : reason) << '\n';
        }
    }
}

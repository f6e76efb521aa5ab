// c++ -std=c++20 minimal.cpp $(pkg-config --cflags --libs gestured)

#include <gestured/input.hpp>

#include <iostream>

int main() {
    using namespace gestured;

    Input input;
    const Registration tap = input.bind(Type::tap, 1, On::released, [](const InputEvent& event) {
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

// Matches sloppy letters against so many examples. run.py times it, and counts it under callgrind.

#include "tests/bench/shapes/dollar_q.hpp"
#include "tests/support/allocations.hpp"

#include <gestured/shapes.h>

#include <valgrind/callgrind.h>

#include <cstdio>
#include <memory>

namespace gestured::bench {
namespace {

constexpr std::size_t drawings_matched = 160;

struct Case {
    std::string_view matcher;
    bool any_order;
    std::size_t examples;
    int points; ///< A stroke
};

std::vector<gestured_stroke> for_c(const test::Figure& figure) {
    std::vector<gestured_stroke> strokes;
    for (const test::Path& path : figure)
        strokes.push_back({reinterpret_cast<const gestured_point*>(path.data()), path.size()});
    return strokes;
}

void run(const Case& wanted) {
    std::mt19937 random(1);
    const std::vector<ShapeExample> letters = test::letters();
    const auto name_at = [&](std::size_t i) { return letters[i % letters.size()].name.c_str(); };
    const auto figure_at = [&](std::size_t i) {
        test::Figure figure =
            test::by_hand(letters[i % letters.size()].strokes, random, wanted.points);
        // As one stroke, or examples with another number would be passed over for nothing.
        for (; !wanted.any_order && figure.size() > 1; figure.pop_back())
            figure.front().insert(figure.front().end(), figure.back().begin(), figure.back().end());
        return figure;
    };

    ShapeSet set;
    DollarQ peer;
    const std::unique_ptr<gestured_shapes, decltype(&gestured_shapes_free)> c_set(
        gestured_shapes_new(), gestured_shapes_free);
    for (std::size_t i = 0; i < wanted.examples; ++i) {
        const test::Figure figure = figure_at(i);
        set.add(name_at(i), figure, wanted.any_order);
        gestured_shapes_add(c_set.get(), name_at(i), for_c(figure).data(), figure.size(),
                            wanted.any_order, 0);
        if (wanted.matcher == "$Q")
            peer.add(figure);
    }
    std::vector<test::Figure> drawings;
    std::vector<std::vector<gestured_stroke>> c_drawings;
    c_drawings.reserve(drawings_matched);
    for (std::size_t i = 0; i < drawings_matched; ++i)
        c_drawings.push_back(for_c(drawings.emplace_back(figure_at(i))));

    std::size_t right = 0;
    const std::size_t allocations = allocation_count();
    const auto started = std::chrono::steady_clock::now();
    CALLGRIND_TOGGLE_COLLECT;
    for (std::size_t i = 0; i < drawings.size(); ++i) {
        const char* name = nullptr;
        if (wanted.matcher == "$Q")
            name = name_at(peer.match(drawings[i]));
        else if (wanted.matcher == "C")
            gestured_shapes_match(c_set.get(), c_drawings[i].data(), c_drawings[i].size(), &name,
                                  nullptr);
        else
            name = set.match(drawings[i]).value_or(ShapeMatch{}).name.data();
        right += name != nullptr && std::string_view(name) == name_at(i) ? 1 : 0;
    }
    CALLGRIND_TOGGLE_COLLECT;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
    std::printf("%zu %zu %zu %g\n", drawings.size(), right, allocation_count() - allocations,
                took.count());
}

} // namespace
} // namespace gestured::bench

int main(int argc, char** argv) {
    if (argc != 5)
        return 2;
    gestured::bench::run(
        {argv[1], std::string_view(argv[2]) == "any", std::stoul(argv[3]), std::stoi(argv[4])});
}

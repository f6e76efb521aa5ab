#include "client/gesturectl/shapes/learning.hpp"

#include "protocol/base/text.hpp"

#include <algorithm>
#include <map>

namespace gestured::ctl {
namespace {

/// 0 if the drawing does not pass for the example.
double score_against(const ShapeExample& example, const Strokes& drawing) {
    ShapeSet set;
    set.add(example.name, example.strokes, example.any_order, example.min_score);
    return set.match(drawing).value_or(ShapeMatch{}).score;
}

double likeness(const ShapeExample& a, const ShapeExample& b) {
    return std::max(score_against(a, b.strokes), score_against(b, a.strokes));
}

bool is_like_a_scroll(const ShapeExample& example) {
    const std::vector<Point>& path = example.strokes.front();
    return score_against(example, {{path.front(), path.back()}}) > 0;
}

} // namespace

std::vector<std::string> doubts_about(std::span<const ShapeExample> learnt,
                                      std::span<const ShapeExample> known) {
    std::vector<std::string> doubts;
    const std::string& name = learnt.front().name;
    std::map<std::string, double> rivals;
    for (const ShapeExample& example : learnt)
        for (const ShapeExample& other : known)
            if (const double score = other.name == name ? 0 : likeness(example, other); score > 0)
                rivals[other.name] = std::max(rivals[other.name], score);
    doubts.reserve(rivals.size());
    for (const auto& [rival, score] : rivals)
        doubts.push_back(fmt::format("{} is too like {} (score {:.2f}), so one may be taken for "
                                     "the other",
                                     quote(name), quote(rival), score));

    if (std::ranges::any_of(learnt, is_like_a_scroll))
        doubts.push_back(quote(name) + " is nearly straight, so scrolling will match it");

    for (const ShapeExample& example : learnt) {
        const auto agrees = [&](const ShapeExample& other) {
            return &other != &example && likeness(example, other) > 0;
        };
        if (learnt.size() > 1 && std::ranges::none_of(learnt, agrees))
            doubts.push_back(
                fmt::format("drawing {} is unlike the others; if that was a slip, "
                            "remove its line from the file, and leave no comma after the last",
                            &example - learnt.data() + 1));
    }
    return doubts;
}

} // namespace gestured::ctl

#include "client/sweep/hit_list.hpp"
#include "client/sweep/outline.hpp"
#include "client/sweep/view.hpp"

#include <utility>

namespace gestured::sweep {
namespace {

/// A step's movement is no guide to where a target was longer before it than this.
constexpr double latest_us = 250'000;
/// Beyond this many, the oldest is taken to have lifted without a word.
constexpr std::size_t most_swipes = 32;
constexpr std::size_t usual_stretches = 256;

double microseconds(Slicer::Microseconds time) {
    return static_cast<double>(time.count());
}

} // namespace

struct Slicer::State {
    struct TimedPoint {
        Vec3 place;
        double time_us;
    };

    /// From one point of a swipe to the next.
    struct Stretch {
        TimedPoint from, to;
        double duration_us;  ///< For its velocity: as in `Swipe`
        std::uint64_t round; ///< As `rounds` was then

        TimedPoint at(double time_us) const {
            const double share = (time_us - from.time_us) / (to.time_us - from.time_us);
            return {lerp(from.place, to.place, share), time_us};
        }
    };

    struct Swipe {
        Id id;
        TimedPoint last;
        double duration_us = 0; ///< Of its latest stretch that took any time
    };

    SlicerOptions options;
    std::vector<Swipe> swipes; ///< Those that are down
    std::uint64_t rounds = 0;  ///< How often a finger came down while no other was
    std::uint64_t struck_round = 0;
    std::vector<Stretch> waiting;
    std::vector<Cut> cuts; ///< Of the latest step
    HitList list;

    Sockets sight(const View& view, const Vec3& point) const {
        const PicturePoint &first = options.top_left, &last = options.bottom_right;
        // A point that is refused here would stay in the queue, and stop all that follow it.
        const auto share = [](double part, double whole) {
            return clamp(part / whole, -max_picture_coordinate, max_picture_coordinate);
        };
        return view.sight({share(point.x - first.x, last.x - first.x),
                           share(point.y - first.y, last.y - first.y)});
    }

    std::span<const Hit> advance(const Targets& targets, const Camera* camera, double start,
                                 double end, const Filter& filter) {
        if (end < start)
            refuse("the step ends {} microseconds before it starts", start - end);
        const auto time_in_step = [&](double time_us) {
            return end > start ? (std::max(time_us, start - latest_us) - start) / (end - start) : 1;
        };
        // Targets are taken to have moved before the step as they do in it.
        double earliest = 0;
        for (const Stretch& stretch : waiting)
            earliest = std::min(earliest, time_in_step(stretch.from.time_us));
        const double way = earliest < 0 ? targets.longest_way() : 0;
        std::optional<View> view;
        if (camera) {
            const Bounds bounds = targets.tree().bounds();
            view.emplace(*camera, Bounds::between(bounds.low() + splat(earliest * way),
                                                  bounds.high() - splat(earliest * way)));
        }
        const auto blade_at = [&](const Vec3& point) {
            return view ? sight(*view, point) : Sockets{point, point};
        };

        // All that can be refused comes first.
        cuts.clear();
        for (const Stretch& stretch : waiting) {
            if (stretch.from.time_us > end)
                continue;
            const TimedPoint to = stretch.to.time_us > end ? stretch.at(end) : stretch.to;
            const double first = time_in_step(stretch.from.time_us);
            Period period{first, time_in_step(to.time_us) - first};
            // The finger's own time counts, also for a point that is so late that it was moved.
            const double own_us = to.time_us - stretch.from.time_us,
                         took_us = own_us > 0 ? own_us : stretch.duration_us;
            period.pace = took_us > 0 ? (end - start) / took_us : 1;
            cuts.push_back({blade_at(stretch.from.place), blade_at(to.place),
                            view ? 0 : options.radius, period, std::max(-first, 0.0) * way});
        }

        list.start_step();
        auto cut = cuts.begin();
        for (Stretch& stretch : waiting) {
            if (stretch.from.time_us > end)
                continue;
            if (stretch.round > struck_round)
                start_round(stretch.round);
            list.offer(filter, cut->period,
                       [&](Search& search) { find_hits(targets, *cut, search); });
            ++cut;
            if (stretch.to.time_us > end)
                stretch.from = stretch.at(end);
        }
        std::erase_if(waiting, [&](const Stretch& stretch) { return stretch.to.time_us <= end; });
        list.settle();
        return list.hits();
    }

    /// The game has yet to hear of this step's hits, so they are not to come twice.
    void start_round(std::uint64_t round) {
        struck_round = round;
        list.settle();
        list.struck().clear();
        list.struck().add(list.hits());
    }
};

Slicer::Slicer(const SlicerOptions& options) : state_(std::make_unique<State>()) {
    check_size("the slicer's radius", options.radius);
    const auto& [radius, first, last] = options;
    for (const double side : {last.x - first.x, last.y - first.y})
        check_number("a side of the picture", std::abs(side), negligible, max_travel);
    state_->options = options;
    state_->swipes.reserve(most_swipes);
    state_->waiting.reserve(usual_stretches);
    state_->cuts.reserve(usual_stretches);
}

Slicer::Slicer(Slicer&&) noexcept = default;
Slicer& Slicer::operator=(Slicer&&) noexcept = default;
Slicer::~Slicer() = default;

void Slicer::add(Id swipe, Vec3 point, Microseconds time) {
    check_point("a point of the swipe", point);
    auto& swipes = state_->swipes;
    const auto found = std::find_if(swipes.begin(), swipes.end(),
                                    [&](const State::Swipe& each) { return each.id == swipe; });
    if (found == swipes.end()) {
        state_->rounds += swipes.empty() ? 1 : 0;
        if (swipes.size() == most_swipes)
            swipes.erase(swipes.begin());
        swipes.push_back({swipe, {point, microseconds(time)}});
        return;
    }
    const State::TimedPoint to{point, std::max(microseconds(time), found->last.time_us)};
    const State::TimedPoint from{
        found->last.place,
        std::max(found->last.time_us, to.time_us - microseconds(longest_stretch))};
    if (to.time_us > from.time_us)
        found->duration_us = to.time_us - from.time_us;
    state_->waiting.push_back({from, to, found->duration_us, state_->rounds});
    found->last = to;
}

void Slicer::lift(Id swipe) {
    std::erase_if(state_->swipes, [&](const State::Swipe& each) { return each.id == swipe; });
}

std::span<const Hit> Slicer::advance(const World& world, Microseconds start, Microseconds end,
                                     const Filter& filter) {
    return state_->advance(*world.targets_, nullptr, microseconds(start), microseconds(end),
                           filter);
}

std::span<const Hit> Slicer::advance(const World& world, const Camera& camera, Microseconds start,
                                     Microseconds end, const Filter& filter) {
    return state_->advance(*world.targets_, &camera, microseconds(start), microseconds(end),
                           filter);
}

void Slicer::draw(const DrawLine& draw_line) const {
    const Outline outline{draw_line, Line::Kind::sweep};
    double size = state_->options.radius;
    for (const Cut& cut : state_->cuts) {
        outline.capsule({cut.from.hilt, cut.to.hilt, cut.radius});
        if (cut.to.tip != cut.to.hilt) {
            outline.line(cut.from.hilt, cut.from.tip);
            outline.line(cut.to.hilt, cut.to.tip);
            outline.line(cut.from.tip, cut.to.tip);
        }
        size = std::max(size, length(cut.to.tip - cut.from.tip) / 2);
    }
    for (const Hit& hit : state_->list.hits())
        sweep::draw(hit, size, draw_line);
}

} // namespace gestured::sweep

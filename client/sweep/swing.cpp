#include "client/sweep/outline.hpp"
#include "client/sweep/search.hpp"

#include <utility>

namespace gestured::sweep {
namespace {

/// Room for this many is made at once.
constexpr std::size_t usual_hits = 64;

inline void check_pose(const Pose& pose) {
    check_point("the hilt", pose.hilt);
    check_point("the tip", pose.tip);
    if (!pose.turn)
        return;
    check_point("the pivot", pose.turn->pivot);
    check_point("the axis", pose.turn->axis);
    check_point("the velocity", pose.turn->velocity);
    check_number("angle_deg", pose.turn->angle_deg, -max_turn_deg, max_turn_deg);
    if (square(pose.turn->axis) < 1e-60)
        refuse("the axis has no length; leave the turn out if there is none");
}

} // namespace

struct Swing::State {
    enum class Stage : std::uint8_t { idle, begun, advanced };

    Blade blade;
    Stage stage = Stage::idle;
    Pose from, to;              ///< Of the latest step
    std::vector<BoxCast> boxes; ///< Of its sampled trace
    std::vector<Hit> room;
    std::span<Hit> hits;
    std::vector<Id> struck; ///< Sorted

    bool traces_sphere() const { return blade.trace && boxes.empty(); }
    Cast sphere_trace(const Pose& pose) const {
        return Cast::sphere(pose.hilt, pose.tip, blade.radius);
    }

    [[gnu::always_inline]] std::span<Hit> sweep(const Targets& targets, const Pose& pose,
                                                const Filter& filter) {
        Search search(filter, room, struck);
        if (!blade.trace) {
            find_hits(targets, BladeStep{to, pose, blade.radius}, search);
        } else if (traces_sphere()) {
            find_hits(targets, sphere_trace(pose), search);
        } else {
            lay_out_trace(to, pose, blade.trace->thickness, boxes);
            find_hits(targets, boxes, search);
        }
        return search.finish();
    }

    void remember_hits() {
        for (const Hit& hit : hits)
            struck.push_back(hit.target);
        if (!hits.empty() && struck.size() > 1)
            std::sort(struck.begin(), struck.end());
    }
};

Swing::Swing(const Blade& blade) : state_(std::make_unique<State>()) {
    check_size("the blade's radius", blade.radius);
    if (blade.trace) {
        check_number("trace_amount", blade.trace->trace_amount, -1, max_trace_amount);
        check_size("thickness", blade.trace->thickness);
        if (blade.trace->trace_amount >= 0)
            state_->boxes.resize(static_cast<std::size_t>(blade.trace->trace_amount) + 2);
    }
    state_->blade = blade;
    state_->room.resize(blade.earliest_only ? 1 : usual_hits + 1);
    state_->struck.reserve(usual_hits);
}

Swing::Swing(Swing&&) noexcept = default;
Swing& Swing::operator=(Swing&&) noexcept = default;
Swing::~Swing() = default;

void Swing::begin(const Pose& pose) {
    check_pose(pose);
    state_->stage = State::Stage::begun;
    state_->to.hilt = pose.hilt;
    state_->to.tip = pose.tip;
    state_->hits = {};
    state_->struck.clear();
}

std::span<const Hit> Swing::advance(const World& world, const Pose& pose, const Filter& filter) {
    State& state = *state_;
    if (state.stage == State::Stage::idle)
        refuse("the swing has not begun; give its first pose to begin");
    check_pose(pose);

    state.hits = state.sweep(*world.targets_, pose, filter);
    // A room that is full may have been too small.
    while (!state.blade.earliest_only && state.hits.size() == state.room.size()) {
        state.room.resize(4 * state.room.size());
        state.hits = state.sweep(*world.targets_, pose, filter);
    }
    if (state.traces_sphere())
        for (Hit& hit : state.hits)
            hit.t = 1;
    state.remember_hits();
    state.from.hilt = std::exchange(state.to.hilt, pose.hilt);
    state.from.tip = std::exchange(state.to.tip, pose.tip);
    if (pose.turn || state.to.turn)
        state.to.turn = pose.turn;
    state.stage = State::Stage::advanced;
    return state.hits;
}

void Swing::draw(const DrawLine& draw_line) const {
    const State& state = *state_;
    if (state.stage != State::Stage::advanced)
        return;
    const Outline outline{draw_line, Line::Kind::sweep};
    if (!state.blade.trace)
        outline.fan(Motion::between(state.from, state.to), state.blade.radius);
    else if (state.traces_sphere())
        sweep::draw(state.sphere_trace(state.to), draw_line);
    for (const BoxCast& cast : state.boxes)
        outline.box(cast.swept());

    const double size = length(state.to.tip - state.to.hilt) / 6 + state.blade.radius;
    for (const Hit& hit : state.hits)
        sweep::draw(hit, size > 0 ? size : length(state.to.tip - state.from.tip) / 6, draw_line);
}

} // namespace gestured::sweep

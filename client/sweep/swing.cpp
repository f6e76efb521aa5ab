#include "client/sweep/hit_list.hpp"
#include "client/sweep/outline.hpp"

#include <utility>

namespace gestured::sweep {
namespace {

/// Room for so many is made at once.
constexpr std::size_t usual_legs = 33;

void check_turn(const Turn& turn) {
    check_point("the pivot", turn.pivot);
    check_point("the axis", turn.axis);
    check_point("the velocity", turn.velocity);
    check_number("angle_deg", turn.angle_deg, -max_turn_deg, max_turn_deg);
    if (square(turn.axis) < 1e-60)
        refuse("the axis has no length; leave the turn out if there is none");
}

inline void check_pose(const auto& pose) {
    check_point("the hilt", pose.hilt);
    check_point("the tip", pose.tip);
    if (pose.turn)
        check_turn(*pose.turn);
}

void check_via(std::span<const ViaPose> via) {
    if (via.size() > max_via_poses)
        refuse("there are {} poses on the way, but may be {}", via.size(), max_via_poses);
    double earliest = 0;
    for (const ViaPose& pose : via) {
        check_pose(pose);
        check_number("the t of a pose on the way", pose.t, earliest, 1);
        earliest = pose.t;
    }
}

/// A turn is given for the whole step, and a leg takes its share.
Turn share_of(const Turn& turn, const Period& period) {
    return {turn.pivot + turn.velocity * period.start, turn.axis, turn.velocity * period.duration,
            turn.angle_deg};
}

} // namespace

struct Swing::State {
    enum class Stage : std::uint8_t { idle, begun, advanced, blocked };

    Blade blade;
    Stage stage = Stage::idle;
    HitList list;

    // The latest step. The usual one, with no poses on the way, leaves the vectors empty.
    Sockets from{}, to{};
    std::optional<Turn> turn;
    std::vector<Leg> legs;
    std::vector<Vec3> sockets;
    std::vector<BoxCast> boxes;
    Hit blocker{}; ///< Its `t` counts legs

    bool traces_sphere() const { return blade.trace && blade.trace->trace_amount < 0; }
    Cast sphere_trace() const { return Cast::sphere(to.hilt, to.tip, blade.radius); }
    std::size_t boxes_a_leg() const {
        return blade.trace && !traces_sphere()
                   ? static_cast<std::size_t>(blade.trace->trace_amount) + 2
                   : 0;
    }

    void check_begun() const {
        if (stage == Stage::idle)
            refuse("the swing has not begun; give its first pose to begin");
    }

    void hold_still(const Vec3& hilt, const Vec3& tip) {
        from = to = {hilt, tip};
        turn.reset();
        legs.clear();
        boxes.clear();
        list.start_step();
    }

    /// Splits the step at the poses on the way.
    [[gnu::noinline]] void lay_out(const Pose& pose) {
        const std::size_t count = pose.via.size() + 1;
        boxes.resize(count * boxes_a_leg());
        sockets.assign({from.hilt, from.tip});
        Sockets last = from;
        double start = 0;
        const auto add_leg = [&](const auto& next, double t) {
            const Sockets end{next.hilt, next.tip};
            Period period{start, t - start};
            if (period.duration < Period::least_duration && !legs.empty())
                period.pace = legs.back().period.pace;
            if (!boxes.empty())
                lay_out_trace(last, end, blade.trace->thickness,
                              std::span(boxes).subspan(legs.size() * boxes_a_leg(), boxes_a_leg()));
            Leg& leg = legs.emplace_back(last, end, period);
            if (next.turn)
                leg.turn = share_of(*next.turn, period);
            sockets.push_back(end.hilt);
            sockets.push_back(end.tip);
            last = end;
            start = t;
        };
        for (const ViaPose& via : pose.via)
            add_leg(via, via.t);
        add_leg(pose, 1);
    }

    /// The legs of the latest step, for which `spare` may be used.
    std::span<const Leg> all_legs(std::optional<Leg>& spare) const {
        if (stage == Stage::begun)
            return {&spare.emplace(to, to), 1};
        if (!legs.empty())
            return legs;
        spare.emplace(from, to).turn = turn;
        return {&*spare, 1};
    }

    /// Takes a time that counts legs to one within the step.
    double time_in_step(double t) const {
        if (traces_sphere())
            return 1;
        if (legs.empty())
            return t;
        const std::size_t leg = std::min(static_cast<std::size_t>(t), legs.size() - 1);
        return std::min(legs[leg].period.at(t - static_cast<double>(leg)), 1.0);
    }

    /// The part of the latest step that the blade really went.
    Course course(std::optional<Leg>& spare) const {
        const std::span<const Leg> all = all_legs(spare);
        const bool stopped = stage == Stage::blocked && !traces_sphere();
        const double stop = stopped ? blocker.t : static_cast<double>(all.size());
        const std::size_t last = std::min(static_cast<std::size_t>(stop), all.size() - 1);
        return {all.first(last + 1), stop - static_cast<double>(last), blade.radius};
    }

    void find(const Targets& targets, Search& search) const {
        if (legs.empty())
            find_hits(targets, BladeStep{from, to, turn, blade.radius}, search);
        else if (!blade.trace)
            find_hits(targets, BladePath{legs, sockets, blade.radius}, search);
        else if (traces_sphere())
            find_hits(targets, sphere_trace(), search);
        else
            find_hits(targets, TracePath{legs, boxes}, search);
    }

    /// What was hit before blocks all the same.
    [[gnu::noinline]] bool find_blocker(const Targets& targets, Filter filter, double horizon) {
        filter.mask = blade.blocked_by;
        Search search(filter, {&blocker, 1});
        search.set_horizon(horizon);
        find(targets, search);
        blocker.blocked = true;
        return !search.finish().empty();
    }

    void sweep(const Targets& targets, const Filter& filter) {
        double horizon = legs.empty() || traces_sphere() ? 1 : static_cast<double>(legs.size());
        const auto collect = [&] {
            list.collect(filter, horizon, blade.earliest_only,
                         [&](Search& search) { find(targets, search); });
        };
        if (blade.blocked_by != 0 && find_blocker(targets, filter, horizon)) {
            horizon = std::nextafter(blocker.t, 0.0);
            if (blocker.t > 0)
                collect();
            list.append(blocker);
            stage = Stage::blocked;
        } else {
            collect();
        }
        if (!legs.empty())
            for (Hit& hit : list.hits())
                finish(targets, hit);
    }

    void finish(const Targets& targets, Hit& hit) const {
        if (traces_sphere()) {
            hit.along = hit.t;
            hit.velocity = to.segment().at(hit.along) - from.segment().at(hit.along) -
                           targets.travel_of(hit.target);
        }
        hit.t = time_in_step(hit.t);
    }
};

Swing::Swing(const Blade& blade) : state_(std::make_unique<State>()) {
    check_size("the blade's radius", blade.radius);
    if (blade.trace) {
        check_number("trace_amount", blade.trace->trace_amount, -1, max_trace_amount);
        check_size("thickness", blade.trace->thickness);
    }
    state_->blade = blade;
    state_->legs.reserve(usual_legs);
    state_->sockets.reserve(2 * usual_legs + 2);
    state_->boxes.reserve(usual_legs * state_->boxes_a_leg());
}

Swing::Swing(Swing&&) noexcept = default;
Swing& Swing::operator=(Swing&&) noexcept = default;
Swing::~Swing() = default;

void Swing::begin(const Pose& pose) {
    check_pose(pose);
    state_->stage = State::Stage::begun;
    state_->to.hilt = pose.hilt;
    state_->to.tip = pose.tip;
    state_->list.struck().clear();
}

std::span<const Hit> Swing::advance(const World& world, const Pose& pose, const Filter& filter) {
    State& state = *state_;
    state.check_begun();
    check_pose(pose);
    if (!pose.via.empty())
        check_via(pose.via);
    if (state.stage == State::Stage::blocked) {
        const Pose rest = pose_at(1);
        state.hold_still(rest.hilt, rest.tip);
        state.blocker.t = 1;
        return {};
    }

    state.stage = State::Stage::advanced;
    state.list.start_step();
    state.list.struck().apply_forgetting(*world.targets_);
    state.from.hilt = std::exchange(state.to.hilt, pose.hilt);
    state.from.tip = std::exchange(state.to.tip, pose.tip);
    if (pose.turn || state.turn)
        state.turn = pose.turn;
    state.legs.clear();
    if (!pose.via.empty() || state.blade.trace)
        state.lay_out(pose);
    state.sweep(*world.targets_, filter);
    return state.list.hits();
}

void Swing::forget(Id target) {
    state_->list.struck().forget(target);
}

void Swing::forget_owner(Id owner) {
    state_->list.struck().forget_owner(owner);
}

bool Swing::blocked() const {
    return state_->stage == State::Stage::blocked;
}

Pose Swing::pose_at(double t) const {
    state_->check_begun();
    check_number("t", t, 0, 1);
    std::optional<Leg> spare;
    const Course course = state_->course(spare);
    const auto index = static_cast<std::size_t>(
        std::partition_point(course.legs.begin() + 1, course.legs.end(),
                             [&](const Leg& leg) { return leg.period.start <= t; }) -
        course.legs.begin() - 1);
    const Period& period = course.legs[index].period;
    const double within = period.duration > 0 ? (t - period.start) / period.duration : 1;
    const Ends ends = course.legs[index].motion().at(std::min(within, course.share_of(index)));
    return {ends.hilt.position, ends.tip.position};
}

std::optional<Hit> Swing::meet(const Swing& other) const {
    const State &mine = *state_, &theirs = *other.state_;
    mine.check_begun();
    theirs.check_begun();
    std::optional<Leg> my_spare, their_spare;
    const std::optional<Contact> contact =
        find_parry(mine.course(my_spare), theirs.course(their_spare));
    return contact ? std::optional(contact->on(0, no_owner, {})) : std::nullopt;
}

void Swing::draw(const DrawLine& draw_line) const {
    const State& state = *state_;
    if (state.stage < State::Stage::advanced)
        return;
    const Outline outline{draw_line, Line::Kind::sweep};
    std::optional<Leg> spare;
    const Course course = state.course(spare);
    if (!state.blade.trace) {
        for (std::size_t i = 0; i < course.legs.size(); ++i)
            if (course.share_of(i) > 0)
                outline.fan(course.legs[i].motion(), course.share_of(i));
        const Pose last = pose_at(1);
        outline.capsule({state.from.hilt, state.from.tip, state.blade.radius});
        outline.capsule({last.hilt, last.tip, state.blade.radius});
    } else if (state.traces_sphere() && !state.legs.empty()) {
        Cast cast = state.sphere_trace();
        cast.travel = cast.travel * (blocked() ? state.blocker.t : 1);
        sweep::draw(cast, draw_line);
    }
    const std::size_t boxes =
        std::min(state.boxes.size(), course.legs.size() * state.boxes_a_leg());
    for (std::size_t i = 0; i < boxes; ++i) {
        BoxCast cast = state.boxes[i];
        cast.travel = cast.travel * course.share_of(i / state.boxes_a_leg());
        outline.box(cast.swept());
    }

    const double size = length(state.to.tip - state.to.hilt) / 6 + state.blade.radius;
    for (const Hit& hit : state.list.hits())
        sweep::draw(hit, size > 0 ? size : length(state.to.tip - state.from.tip) / 6, draw_line);
}

} // namespace gestured::sweep

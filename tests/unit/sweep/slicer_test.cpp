#include "tests/unit/sweep/support.hpp"

#include <gestured/gestured.h>
#include <gestured/input_event.hpp>

#include <map>

namespace oracle {
namespace {

using namespace std::chrono_literals;
using Microseconds = Slicer::Microseconds;
using gestured::InputEvent;
using gestured::Phase;

double in_seconds(Microseconds time) {
    return std::chrono::duration<double>(time).count();
}

/// A zigzag across 800 by 600 pixels for 0.6 s, at 125 events a second.
std::vector<InputEvent> zigzag() {
    std::vector<InputEvent> events;
    for (int i = 1; i <= 75; ++i) {
        InputEvent& event = events.emplace_back();
        event.phase = i == 1 ? Phase::begin : i == 75 ? Phase::end : Phase::update;
        event.has_position = true;
        event.id = 1;
        event.duration = i * 8ms;
        event.time = 100ms + event.duration;
        event.start = {400, 200};
        event.position = {400 + 350 * std::sin(i / 6.0), 200.0 + 3 * i};
    }
    return events;
}

/// Fruit of radius 30 that falls at 900 pixels a second.
struct Orchard {
    Orchard() {
        Dice dice(50);
        while (starts.size() < 300)
            starts.push_back({dice.between(0, 800), dice.between(-600, 400), 0});
    }

    Sphere fruit(Id id, double seconds) const {
        return {starts[id] + Vec3{0, 900 * seconds, 0}, 30};
    }

    /// When each is cut, with events that come `delay` late.
    std::map<Id, double> cuts(int fps, Microseconds delay, const Camera* camera) const {
        World world;
        for (Id id = 0; id < starts.size(); ++id)
            world.add(id, fruit(id, 0));
        Slicer slicer({.bottom_right = {800, 600}});
        const std::vector<InputEvent> events = zigzag();
        auto next = events.begin();
        std::map<Id, double> times;
        for (Microseconds start{}, end{}; start < 1s; start = end) {
            end = start + Microseconds(1s) / fps;
            world.next_step();
            for (Id id = 0; id < starts.size(); ++id)
                world.move(id, fruit(id, in_seconds(end)));
            for (; next != events.end() && next->time + delay <= end; ++next)
                slicer.add(*next);
            for (const Hit& hit : camera ? slicer.advance(world, *camera, start, end)
                                         : slicer.advance(world, start, end))
                EXPECT_TRUE(
                    times.emplace(hit.target, in_seconds(start) + hit.t * in_seconds(end - start))
                        .second);
        }
        return times;
    }

    std::vector<Vec3> starts;
};

TEST(Slicer, FallingFruitIsCutTheSameAtEveryFrameRate) {
    const Orchard orchard;
    const std::vector<InputEvent> events = zigzag();
    const auto finger = [&](double t) {
        const std::size_t i = std::min<std::size_t>(static_cast<std::size_t>(t * 75), 74);
        const auto from = i == 0 ? events[0].start : events[i - 1].position;
        const auto [x, y] = from + (events[i].position - from) * (t * 75 - static_cast<double>(i));
        return Vec3{x, y, 0};
    };
    std::map<Id, double> truth;
    for (Id id = 0; id < orchard.starts.size(); ++id)
        for (double t = 0; t <= 1 && !truth.contains(id);) {
            const double gap = distance(Shape(orchard.fruit(id, 0.1 + 0.6 * t)), finger(t));
            if (gap < 1e-4)
                truth[id] = 0.1 + 0.6 * t;
            t += gap / 6000;
        }
    ASSERT_GT(truth.size(), 40);

    const Camera pixels{{2.0 / 800, 0, 0, 0, 0, -2.0 / 600, 0, 0, 0, 0, -0.01, 0, -1, 1, 0, 1}};
    for (const int fps : {10, 24, 30, 60, 144, 500})
        for (const Microseconds delay : {-1000ms, 0ms, 20ms})
            for (const Camera* camera : {static_cast<const Camera*>(nullptr), &pixels}) {
                const auto cuts = orchard.cuts(fps, delay, camera);
                ASSERT_EQ(cuts.size(), truth.size()) << fps;
                for (const auto& [id, time] : truth)
                    ASSERT_NEAR(cuts.at(id), time, 1e-5) << fps;
            }
}

TEST(Slicer, CutsATargetOnceUntilEveryFingerHasLifted) {
    const World world = world_of({Sphere{{5, 0}, 1}});
    Slicer slicer;
    Microseconds now{};
    const auto cross = [&](Id swipe) {
        slicer.add(swipe, {0, 0}, now);
        slicer.add(swipe, {10, 0}, now + 10ms);
        now += 20ms;
        return slicer.advance(world, now - 20ms, now).size();
    };
    EXPECT_EQ(cross(1), 1);
    EXPECT_EQ(cross(1), 0);
    EXPECT_EQ(cross(2), 0);
    slicer.lift(1);
    slicer.lift(2);
    EXPECT_EQ(cross(3), 1);
    int impacts = 0;
    slicer.draw([&](const Line& line) { impacts += line.kind == Line::Kind::impact; });
    EXPECT_EQ(impacts, 3);
    EXPECT_THAT(refusal([&] { slicer.advance(world, 2ms, 1ms); }), HasSubstr("before it starts"));
}

TEST(Slicer, ReportsTheEarliestCutOfSeveralFingers) {
    for (const Id owner : {no_owner, Id{7}}) {
        World world;
        world.add(1, Sphere{{100, 0}, 10}, 1, owner);
        world.add(2, Sphere{{50, 0}, 10}, 1, owner);
        Slicer slicer;
        slicer.add(1, {0, 0}, 0ms);
        slicer.add(2, {80, 0}, 0ms);
        slicer.add(1, {100, 0}, 16ms);
        slicer.add(2, {120, 0}, 16ms);
        const auto hits = slicer.advance(world, 0ms, 16ms);
        ASSERT_EQ(hits.size(), owner == no_owner ? 2 : 1);
        EXPECT_EQ(hits[0].target, 1);
        EXPECT_NEAR(hits[0].t, 0.25, 1e-5);
    }
}

TEST(Slicer, VelocityIsTheFingersForPointsThatShareATimeOrComeVeryLate) {
    const World world = world_of({Sphere{{100, 0}, 10}});
    const auto velocity = [&](std::initializer_list<std::pair<double, Microseconds>> points) {
        Slicer slicer;
        for (const auto& [x, time] : points)
            slicer.add(1, {x, 0}, time);
        const auto hits = slicer.advance(world, 1000ms, 1016ms);
        return hits.empty() ? Vec3{} : hits[0].velocity;
    };
    EXPECT_THAT(velocity({{0, 1001ms}, {200, 1001ms}}), is_at(200, 0));
    EXPECT_THAT(velocity({{0, 1000ms}, {60, 1008ms}, {120, 1008ms}}), is_at(120, 0));
    EXPECT_THAT(velocity({{60, 0ms}, {120, 8ms}}), is_at(120, 0));
}

TEST(Slicer, TakesEventsInC) {
    gestured_world* world = gestured_world_new();
    const gestured_shape ball{.center = {5, 0}, .radius = 1};
    gestured_world_add(world, 1, &ball, 1);
    gestured_slicer* slicer = gestured_slicer_new(nullptr);
    gestured_event event{.phase = GESTURED_BEGIN, .has_position = true};
    event.time_us = event.duration_us = 10000;
    event.position = {10, 0};
    ASSERT_EQ(gestured_slicer_add_event(slicer, &event), 0);
    const Hit* hits = nullptr;
    ASSERT_EQ(gestured_slicer_advance(slicer, world, nullptr, 0, 20000, nullptr, &hits), 1);
    EXPECT_NEAR(hits[0].t, 0.2, 1e-5);
    gestured_slicer_free(slicer);
    gestured_world_free(world);
}

TEST(Slicing, APathMeetsTargetsOnTheirWay) {
    World world = world_of({Sphere{{5, -10}, 0.5}, Sphere{{8, -20}, 0.5}});
    world.move_by(1, {0, 20, 0});
    world.move_by(2, {0, 20, 0});
    const std::array<Vec3, 3> path{{{0, 0}, {5, 0}, {10, 0}}};
    std::array<Hit, 4> room{};
    EXPECT_THAT(ids(world.slice(path, 0, room)), ElementsAre(1));
}

} // namespace
} // namespace oracle

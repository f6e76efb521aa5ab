#include "client/gesturectl/files/scene_player.hpp"

#include <cmath>

namespace gestured::ctl {
namespace {

using OnStep = std::function<void(const SceneStep&)>;

class SceneWorld {
public:
    explicit SceneWorld(const Scene& scene) {
        for (const Scene::Target& target : scene.targets) {
            world_.add(target.id, target.shape, target.layers, target.owner);
            if (target.moves())
                movers_.push_back(&target);
        }
    }

    /// Steps come in order, from 0.
    const sweep::World& in_step(std::size_t step) {
        world_.next_step();
        for (const Scene::Target* target : movers_) {
            if (step == 0)
                world_.teleport(target->id, target->shape);
            world_.move(target->id, target->after(static_cast<double>(step + 1)));
        }
        return world_;
    }

private:
    sweep::World world_;
    std::vector<const Scene::Target*> movers_;
};

struct RunningSwing {
    explicit RunningSwing(const Scene::Swing& given) : written(given), swing(given.blade) {
        swing.begin(given.poses[0].view());
    }

    /// After its last pose, it is held there.
    std::span<const sweep::Hit> advance(const sweep::World& world, std::size_t step) {
        if (step + 1 >= written.poses.size())
            return swing.advance(
                world, {written.poses.back().own.hilt, written.poses.back().own.tip}, {.mask = 0});
        const Scene::Pose& pose = written.poses[step + 1];
        for (const sweep::Id id : pose.forget)
            swing.forget(id);
        for (const sweep::Id owner : pose.forget_owners)
            swing.forget_owner(owner);
        return swing.advance(world, pose.view(), written.filter.view());
    }

    const Scene::Swing& written;
    sweep::Swing swing;
};

void play_swing(const Scene& scene, std::size_t number, SceneWorld& scene_world,
                const OnStep& on_step) {
    RunningSwing own(scene.swings[number]);
    std::vector<RunningSwing> others;
    others.reserve(own.written.meets.size());
    for (const std::size_t other : own.written.meets)
        others.emplace_back(scene.swings[other]);
    std::vector<bool> has_met(others.size());
    for (std::size_t step = 0; step + 1 < own.written.poses.size(); ++step) {
        const sweep::World& world = scene_world.in_step(step);
        const std::span<const sweep::Hit> hits = own.advance(world, step);
        std::vector<sweep::Hit> parries;
        for (std::size_t i = 0; i < others.size(); ++i) {
            if (has_met[i])
                continue;
            others[i].advance(world, step);
            if (const std::optional<sweep::Hit> parry = own.swing.meet(others[i].swing)) {
                has_met[i] = true;
                parries.emplace_back(*parry).target = own.written.meets[i];
            }
        }
        on_step({false, number, step, hits, parries, [&](const sweep::DrawLine& draw_line) {
                     own.swing.draw(draw_line);
                     for (const sweep::Hit& parry : parries) {
                         const sweep::Pose pose = own.swing.pose_at(parry.t);
                         const sweep::Vec3 blade = pose.tip - pose.hilt;
                         sweep::draw(parry,
                                     std::hypot(blade.x, blade.y, blade.z) / 6 +
                                         own.written.blade.radius,
                                     draw_line);
                     }
                 }});
    }
}

/// The finger goes there evenly, however long it takes. A slicer would take a long gap for a rest.
void add_stretch(sweep::Slicer& slicer, const Scene::Slice::Point& from,
                 const Scene::Slice::Point& to) {
    constexpr auto longest = sweep::Slicer::longest_stretch;
    const std::chrono::duration<double> duration = to.time - from.time;
    for (auto time = from.time + longest; time < to.time; time += longest)
        slicer.add(0, from.place + (to.place - from.place) * ((time - from.time) / duration), time);
    slicer.add(0, to.place, to.time);
}

void play_slice(const Scene& scene, std::size_t number, SceneWorld& scene_world,
                const OnStep& on_step) {
    const Scene::Slice& slice = scene.slices[number];
    sweep::Slicer slicer({.radius = slice.radius});
    slicer.add(0, slice.path[0].place, slice.path[0].time);
    auto next = slice.path.begin() + 1;
    std::chrono::microseconds start{};
    for (std::size_t step = 0; step < slice.steps(); ++step, start += slice.step_time) {
        const auto end = start + slice.step_time;
        // One point past the end tells where the finger is then.
        for (; next != slice.path.end() && next[-1].time <= end; ++next)
            add_stretch(slicer, next[-1], *next);
        const sweep::World& world = scene_world.in_step(step);
        const auto hits =
            slice.camera ? slicer.advance(world, *slice.camera, start, end, slice.filter.view())
                         : slicer.advance(world, start, end, slice.filter.view());
        on_step({true, number, step, hits, {}, [&](const sweep::DrawLine& draw_line) {
                     slicer.draw(draw_line);
                 }});
    }
}

} // namespace

void play(const Scene& scene, const OnStep& on_step) {
    SceneWorld world(scene);
    for (std::size_t number = 0; number < scene.swings.size(); ++number)
        play_swing(scene, number, world, on_step);
    for (std::size_t number = 0; number < scene.slices.size(); ++number)
        play_slice(scene, number, world, on_step);
}

} // namespace gestured::ctl

#include "client/gesturectl/files/scene.hpp"

#include "protocol/model/names.hpp"

#include <algorithm>
#include <unordered_set>

namespace gestured::ctl {
namespace {

constexpr std::size_t max_scene_targets = 200'000;
constexpr std::size_t max_scene_swings = 200'000;
constexpr std::size_t max_ignored = 1000;
/// Of moving targets times steps, which a small file can make very large.
constexpr std::size_t max_scene_moves = 100'000'000;
constexpr std::uint64_t max_scene_id = (std::uint64_t{1} << 53) - 1;

/// The library says what it refuses, and the file says where.
template <typename Work>
void blame_for(const JsonValue& value, Work work) {
    try {
        work();
    } catch (const std::invalid_argument& error) {
        value.refuse(error.what());
    }
}

sweep::Vec3 read_vector(const JsonValue& value, double least = -sweep::max_coordinate) {
    const auto [x, y, z] = value.numbers<3>();
    if (std::min({x, y, z}) < least || std::max({x, y, z}) > sweep::max_coordinate)
        value.refuse(
            fmt::format("each number must be from {} to {}", least, sweep::max_coordinate));
    return {x, y, z};
}

/// Empty if it is left out.
std::vector<JsonValue> list_in(const JsonValue& object, std::string_view key, std::size_t limit) {
    const auto list = object.find(key);
    return list ? list->elements(limit) : std::vector<JsonValue>();
}

double read_size(const JsonValue& value) {
    return value.number(0, sweep::max_coordinate);
}

sweep::Layers read_layers(const std::optional<JsonValue>& value, sweep::Layers otherwise) {
    return value ? static_cast<sweep::Layers>(value->whole_number()) : otherwise;
}

sweep::Shape read_shape(const JsonValue& target) {
    // A misspelt "shape" is named, rather than reported as missing.
    target.allow_keys(
        {"id", "shape", "layer", "move", "center", "radius", "a", "b", "half_extents", "rotation"});
    static constexpr auto kinds = words("sphere", "capsule", "box");
    const std::string_view kind = kinds[target.at("shape").choice(kinds)];
    if (kind == "sphere") {
        target.allow_keys({"id", "shape", "layer", "move", "center", "radius"});
        return sweep::Sphere{read_vector(target.at("center")), read_size(target.at("radius"))};
    }
    if (kind == "capsule") {
        target.allow_keys({"id", "shape", "layer", "move", "a", "b", "radius"});
        return sweep::Capsule{read_vector(target.at("a")), read_vector(target.at("b")),
                              read_size(target.at("radius"))};
    }
    target.allow_keys({"id", "shape", "layer", "move", "center", "half_extents", "rotation"});
    sweep::Box box{read_vector(target.at("center")), read_vector(target.at("half_extents"), 0)};
    if (const auto rotation = target.find("rotation")) {
        const auto [x, y, z, w] = rotation->numbers<4>();
        box.rotation = {x, y, z, w};
    }
    return box;
}

Scene::Target read_target(const JsonValue& value) {
    const sweep::Shape shape = read_shape(value);
    const auto move = value.find("move");
    return {value.at("id").whole_number(0, max_scene_id), shape,
            read_layers(value.find("layer"), 1), move ? read_vector(*move) : sweep::Vec3{}};
}

sweep::Pose read_pose(const JsonValue& value) {
    value.allow_keys({"hilt", "tip", "pivot", "axis", "velocity", "angle_deg"});
    sweep::Pose pose{read_vector(value.at("hilt")), read_vector(value.at("tip"))};
    const auto velocity = value.find("velocity"), angle = value.find("angle_deg");
    if (value.find("pivot") || value.find("axis") || velocity || angle)
        pose.turn = {read_vector(value.at("pivot")), read_vector(value.at("axis")),
                     velocity ? read_vector(*velocity) : sweep::Vec3{},
                     angle ? angle->number(-sweep::max_turn_deg, sweep::max_turn_deg) : 0};
    return pose;
}

sweep::Blade read_blade(const JsonValue& swing) {
    sweep::Blade blade;
    if (const auto earliest_only = swing.find("earliest_only"))
        blade.earliest_only = earliest_only->boolean();
    if (swing.find("trace_amount") || swing.find("thickness")) {
        const JsonValue amount = swing.at("trace_amount");
        blade.trace = {static_cast<int>(amount.number(-1, sweep::max_trace_amount))};
        if (blade.trace->trace_amount != amount.number())
            amount.refuse("must be a whole number");
    }
    // Boxes have a thickness and all else has a radius. The other may be given, and is not used.
    const bool boxes = blade.trace && blade.trace->trace_amount >= 0;
    if (boxes || swing.find("thickness"))
        blade.trace->thickness = read_size(swing.at("thickness"));
    if (!boxes || swing.find("radius"))
        blade.radius = read_size(swing.at("radius"));
    return blade;
}

Scene::Swing read_swing(const JsonValue& value) {
    value.allow_keys(
        {"radius", "poses", "mask", "ignore", "earliest_only", "trace_amount", "thickness"});
    Scene::Swing swing{read_blade(value), read_layers(value.find("mask"), sweep::all_layers)};
    for (const JsonValue& id : list_in(value, "ignore", max_ignored))
        swing.ignore.push_back(id.whole_number(0, max_scene_id));

    sweep::Swing trial({});
    for (const JsonValue& pose : value.at("poses").elements()) {
        swing.poses.push_back(read_pose(pose));
        blame_for(pose, [&] { trial.begin(swing.poses.back()); });
    }
    if (swing.poses.empty())
        value.at("poses").refuse("is empty; a step needs two poses");
    return swing;
}

bool moves(const Scene::Target& target) {
    return target.move != sweep::Vec3{};
}

} // namespace

sweep::Shape Scene::Target::after(double steps) const {
    const sweep::Vec3 travel = move * steps;
    return std::visit(
        [&](auto moved) -> sweep::Shape {
            if constexpr (requires { moved.center; })
                moved.center = moved.center + travel;
            else
                moved = {moved.a + travel, moved.b + travel, moved.radius};
            return moved;
        },
        shape);
}

Scene read_scene(const JsonFile& file) {
    const JsonValue root = file.root();
    root.allow_keys({"targets", "swings"});
    Scene scene;
    std::size_t all_steps = 0, most_steps = 0;
    for (const JsonValue& value : list_in(root, "swings", max_scene_swings)) {
        const std::size_t steps = scene.swings.emplace_back(read_swing(value)).poses.size() - 1;
        all_steps += steps;
        most_steps = std::max(most_steps, steps);
    }

    std::unordered_set<sweep::Id> ids;
    sweep::World trial;
    trial.add(0, sweep::Sphere{});
    std::size_t all_moves = 0;
    for (const JsonValue& value : list_in(root, "targets", max_scene_targets)) {
        const Scene::Target& target = scene.targets.emplace_back(read_target(value));
        if (!ids.insert(target.id).second)
            value.at("id").refuse(fmt::format("another target has the id {}", target.id));
        blame_for(value, [&] { trial.teleport(0, target.shape); });
        if (!moves(target))
            continue;
        blame_for(value.at("move"),
                  [&] { trial.teleport(0, target.after(static_cast<double>(most_steps))); });
        all_moves += all_steps;
        if (all_moves > max_scene_moves)
            value.at("move").refuse(
                fmt::format("moving targets times steps is over the limit of {}", max_scene_moves));
    }
    return scene;
}

void play(const Scene& scene, const std::function<void(const SceneStep&)>& on_step) {
    sweep::World world;
    std::vector<const Scene::Target*> movers;
    for (const Scene::Target& target : scene.targets) {
        world.add(target.id, target.shape, target.layers);
        if (moves(target))
            movers.push_back(&target);
    }
    for (std::size_t index = 0; index < scene.swings.size(); ++index) {
        const auto& [blade, mask, ignore, poses] = scene.swings[index];
        sweep::Swing swing(blade);
        swing.begin(poses[0]);
        for (std::size_t step = 0; step + 1 < poses.size(); ++step) {
            world.next_step();
            for (const Scene::Target* target : movers) {
                if (step == 0)
                    world.teleport(target->id, target->shape);
                world.move(target->id, target->after(static_cast<double>(step + 1)));
            }
            on_step({index, step, swing, swing.advance(world, poses[step + 1], {mask, ignore})});
        }
    }
}

} // namespace gestured::ctl
